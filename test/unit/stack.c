/* An engine's secrets go no deeper into the stack than the depth that is wiped after it. */
#include "test/support/samples.h"
#include "test/support/support.h"

#define WATCHED_BYTES ((size_t)256 * 1024)

static struct number key;
static uint8_t *snapshot;

static __attribute__((noinline)) void clear_stack(void)
{
    ct_wipe(__builtin_alloca(WATCHED_BYTES), WATCHED_BYTES);
}

static __attribute__((noinline)) void copy_stack(void)
{
    const uint8_t *below = __builtin_alloca(WATCHED_BYTES);

    __asm__ volatile("" : "+r"(below) : : "memory");
    memcpy(snapshot, below, WATCHED_BYTES);
}

static __attribute__((noinline)) void watch(const struct group *group, const void *table,
                                            bool is_fixed_base)
{
    static struct point r;

    clear_stack();
    if (is_fixed_base)
        group->engine->mul_base(group, table, &r, &key, true);
    else
        group->engine->mul(group, &r, &key, &group->generator);
    copy_stack();
    __asm__ volatile(""); /* no tail call */
}

/* The depth of the last byte that differs between two keys. */
static size_t secret_depth(const struct group *group, const void *table, bool is_fixed_base)
{
    static uint8_t snapshots[2][WATCHED_BYTES];
    static size_t run; /* not in a register that a callee would save */
    size_t same = 0;

    for (run = 0; run < 3; run++) { /* the first resolves library calls */
        key = random_number(group->sizes.order_bits - 1);
        snapshot = snapshots[run % 2];
        watch(group, table, is_fixed_base);
    }
    while (same < WATCHED_BYTES && snapshots[0][same] == snapshots[1][same])
        same++;
    return WATCHED_BYTES - same;
}

static void check_sample(const struct sample *sample)
{
    struct group *group = sample->group;
    const void *table = NULL;

    while (group->table_bytes > 0 && !table)
        table = group_table(group);
    size_t depths[] = {secret_depth(group, NULL, false), secret_depth(group, NULL, true),
                       secret_depth(group, table, true)};
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        if (depths[i] == 0 || depths[i] > group->engine->stack_bytes)
            fail_msg("%s leaves secrets %zu bytes deep, and wipes %zu", sample->name, depths[i],
                     group->engine->stack_bytes);
}

static void the_wipe_covers_every_secret(void **state)
{
    (void)state;
#ifndef NDEBUG
    skip(); /* the depths are those of an optimised build without sanitizers */
#endif
    for_each_sample(tested_backend, check_sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_wipe_covers_every_secret)};

    return run_on_backends(tests, COUNT_OF(tests)) != 0;
}
