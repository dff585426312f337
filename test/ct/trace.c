/* The checker for code that valgrind cannot run. `instrument` makes the compiled field/ and curve/
 * hash the way of every branch and every address, and that hash must be the same under each key.
 * Each key runs in a fork of one process, so that equal objects have equal addresses. */
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "test/ct/checker.h"

#define KEYS 8
#define SPANS_MAX 128
#define EMPTY_HASH 1 /* a CRC of 0 would stay so under zeros */

/* Shared with `instrument`: the hash, room for registers, and the functions that it saw. */
uint64_t trace_hash, trace_saved[2], trace_vector[8];
extern const uintptr_t __start_traced_functions[], __stop_traced_functions[];

const bool checker_needs_true_values = true, checker_follows_products = true;

struct trace {
    struct span spans[SPANS_MAX];
    uint64_t hashes[SPANS_MAX];
    size_t count;
};

static struct trace *own;

void checker_begin_span(const char *operation, const char *planted_leak)
{
    assert_in_range(own->count, 0, SPANS_MAX - 1);
    if (own->count > 0)
        own->hashes[own->count - 1] = trace_hash;
    own->spans[own->count++] = (struct span){operation, planted_leak};
    trace_hash = EMPTY_HASH;
}

static bool is_traced(uintptr_t function)
{
    size_t count = (size_t)(__stop_traced_functions - __start_traced_functions);

    while (count > 0 && __start_traced_functions[count - 1] != function)
        count--;
    return count > 0;
}

/* A difference shows only if some key causes it, so these include the ones that meet the identity,
 * zero digits and long carries. */
static void choose_keys(struct number keys[KEYS], const struct number *order)
{
    const unsigned bits = number_length_vartime(order);

    keys[0] = (struct number){{1}};
    words_sub(keys[1].word, order->word, keys[0].word, NUMBER_WORDS);
    keys[2] = (struct number){0};
    keys[2].word[(bits - 2) / 64] = UINT64_C(1) << (bits - 2) % 64;
    keys[3] = random_number(bits / 2);
    keys[4] = extreme_number(bits - 1);
    keys[4].word[0] |= 1;
    for (size_t i = 5; i < KEYS; i++)
        keys[i] = random_number(bits - 1);
}

static void record(struct trace *trace, script *run, const struct number *key)
{
    pid_t child = fork();
    int status;

    if (child == 0) {
        own = trace;
        run(key);
        checker_begin_span("the end", NULL);
        _exit(0);
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

unsigned checker_run(script *run, const struct suspect *suspect)
{
    struct trace *traces = mmap(NULL, KEYS * sizeof *traces, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct number keys[KEYS], key;
    unsigned faults = 0;

    assert_true(traces != MAP_FAILED);
    for (size_t i = 0; i < COUNT_OF(suspect->multiplications); i++)
        assert_true(is_traced(suspect->multiplications[i]));
    choose_keys(keys, suspect->order);
    for (size_t i = 0; i < KEYS; i++) {
        key = keys[i]; /* at one address */
        record(&traces[i], run, &key);
        assert_int_equal(traces[i].count, traces[0].count);
    }
    for (size_t span = 0; span < traces[0].count; span++) {
        bool differs = false;

        for (size_t i = 1; i < KEYS; i++)
            differs |= traces[i].hashes[span] != traces[0].hashes[span];
        faults += judge(suspect, traces[0].spans[span], differs);
    }
    munmap(traces, KEYS * sizeof *traces);
    return faults;
}
