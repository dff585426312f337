/* The engines' scratch memory holds no secret, and they go on when the heap has none to give. */
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include <openssl/crypto.h>

#include "curve/catalogue.h"
#include "curve/scheme/ecdh.h"
#include "curve/standard/standard.h"
#include "test/support/results.h"
#include "test/support/samples.h"
#include "test/support/support.h"

#define THREADS 4

static atomic_bool is_refusing;
static atomic_size_t refusals;

/* While it is watched, the heap hashes each block that is freed. There is one at a time. */
static struct watch {
    bool is_on;
    size_t size, blocks;
    uint64_t hash;
} watch;

static void *allocate(size_t size, const char *file, int line)
{
    (void)line;
    if (is_refusing && strstr(file, "scratch.c")) {
        refusals++;
        return NULL;
    }
    if (!watch.is_on)
        return malloc(size);
    watch.size = size;
    return memset(aligned_alloc(64, (size + 63) / 64 * 64), 0, size);
}

static void *resize(void *block, size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return realloc(block, size);
}

static void release(void *block, const char *file, int line)
{
    (void)file, (void)line;
    if (watch.is_on && block) {
        for (size_t i = 0; i < watch.size; i++)
            watch.hash = watch.hash * 0x100000001b3 + ((uint8_t *)block)[i];
        watch.blocks++;
    }
    free(block);
}

/* The words that a small field leaves unused in a point are copied from the stack. */
NEVER_INLINE void clear_stack(void)
{
    uint8_t below[64 * 1024];

    ct_wipe(below, sizeof below);
}

static struct watch watch_derive(const struct group *group)
{
    struct number key = random_number(group->sizes.order_bits - 1);
    uint8_t secret[ELEMENT_BYTES_MAX];

    clear_stack();
    watch = (struct watch){.is_on = true};
    ecdh_derive(group, secret, &key, &group->generator);
    watch.is_on = false;
    return watch;
}

static size_t blocks_watched;

static void check_contents(const struct sample *sample)
{
    struct watch first = watch_derive(sample->group), second = watch_derive(sample->group);

    if (first.hash != second.hash)
        fail_msg("the scratch of %s depends on the key", sample->name);
    blocks_watched += first.blocks;
}

static void scratch_holds_no_secret(void **state)
{
    (void)state;
#ifdef NO_UNROLLING
    skip_because("a sanitizer moves variables out of clear_stack()'s reach");
#endif
    blocks_watched = 0;
    for_each_sample(tested_backend, check_contents);
    assert_int_not_equal(blocks_watched, 0);
}

struct job {
    struct group *group;
    struct number key;
    struct results expected;
    bool is_right;
};

/* Enough rounds to build the table in one of them. */
static void *run_job(void *argument)
{
    struct job *job = argument;

    job->is_right = true;
    for (int round = 0; round < 3; round++) {
        struct results found = results_of(job->group, &job->key);

        job->is_right &= memcmp(&found, &job->expected, sizeof found) == 0;
    }
    return NULL;
}

static void share_the_reserve(const struct curve *curve)
{
    struct group *group = group_new(curve, (struct engine_choice){.backend = tested_backend});
    struct job jobs[THREADS];
    pthread_t threads[THREADS];

    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = (struct job){group, .key = random_number(group->sizes.order_bits - 1)};
        jobs[i].expected = results_of(group, &jobs[i].key);
    }
    refusals = 0;
    is_refusing = true;
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    is_refusing = false;
    for (size_t i = 0; i < THREADS; i++)
        assert_true(jobs[i].is_right);
    assert_true(refusals > 0 || tested_backend == BACKEND_CLASSIC);
    group_free(group);
}

/* A curve for each template that takes scratch, and for each of the papers' methods that does. */
static void operations_succeed_without_the_heap(void **state)
{
    (void)state;
    share_the_reserve(&catalogue_find("gls254")->curve);
    share_the_reserve(&standard_find("sect163k1")->curve);
    share_the_reserve(&catalogue_find("oef31m7")->curve);
    share_the_reserve(&catalogue_find("oef32m5")->curve);
}

static atomic_bool has_taken;

static void *take_and_release(void *group)
{
    void *scratch = scratch_take(group);

    has_taken = true;
    scratch_release(group, scratch);
    return NULL;
}

static void the_reserve_serves_one_thread_at_a_time(void **state)
{
    struct group *group = group_new(&catalogue_find("oef61m3")->curve,
                                    (struct engine_choice){.backend = tested_backend});
    pthread_t other;

    (void)state;
    is_refusing = true;
    void *scratch = scratch_take(group);
    refusals = 0;
    has_taken = false;
    assert_int_equal(pthread_create(&other, NULL, take_and_release, group), 0);
    while (refusals == 0)
        sched_yield();
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    bool has_waited = !has_taken;
    scratch_release(group, scratch);
    assert_int_equal(pthread_join(other, NULL), 0);
    is_refusing = false;
    assert_true(has_waited && has_taken);
    group_free(group);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scratch_holds_no_secret),
        cmocka_unit_test(operations_succeed_without_the_heap),
        cmocka_unit_test(the_reserve_serves_one_thread_at_a_time),
    };

    if (!CRYPTO_set_mem_functions(allocate, resize, release))
        return 1;
    return run_on_every_backend(tests, COUNT_OF(tests), argc > 1 ? argv[1] : NULL) != 0;
}
