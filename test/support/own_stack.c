#include "test/support/own_stack.h"

#include <ucontext.h>

#include "test/support/support.h"

#define PAINT UINT64_C(0xa5a5a5a5a5a5a5a5)

_Alignas(64) uint64_t own_stack[OWN_STACK_WORDS];

static bool (*current_work)(void);
static bool verdict;
static ucontext_t caller, callee;

static void start(void)
{
    verdict = current_work();
}

/* Once, so that every run begins with the same registers, in whatever process. */
__attribute__((constructor)) static void prepare(void)
{
    assert_int_equal(getcontext(&callee), 0);
}

bool own_stack_run(bool (*work)(void))
{
    for (size_t i = 0; i < OWN_STACK_WORDS; i++)
        own_stack[i] = PAINT;
    current_work = work;
    callee.uc_link = &caller;
    callee.uc_stack = (stack_t){.ss_sp = own_stack, .ss_size = sizeof own_stack};
    makecontext(&callee, start, 0);
    assert_int_equal(swapcontext(&caller, &callee), 0);
    return verdict;
}

size_t own_stack_depth(void)
{
    size_t untouched = 0;

    while (untouched < OWN_STACK_WORDS && own_stack[untouched] == PAINT)
        untouched++;
    return (OWN_STACK_WORDS - untouched) * sizeof *own_stack;
}
