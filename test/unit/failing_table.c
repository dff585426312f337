/* A group that is refused the memory for its table goes on without one, and asks again later.
 * out_of_memory.c uses no curve often enough to come to that allocation. */
#include "curve/catalogue.h"
#include "curve/edwards/engine.h"
#include "curve/engine.h"
#include "curve/scheme/xdh.h"
#include "test/support/heap.h"
#include "test/support/support.h"

static bool refuse(const char *file, int line)
{
    (void)file, (void)line;
    return true;
}

static void use_often(struct group *group, const struct number *key, const struct point *expected)
{
    for (unsigned i = 0; i < 3 * USES_BEFORE_TABLE; i++) {
        struct point point;

        group_public_key(group, &point, key);
        assert_true(group_points_equal(group, &point, expected));
    }
}

static void test_the_table_can_wait(void **state)
{
    struct group *group = group_new(&catalogue_find("gls254")->curve,
                                    (struct engine_choice){.backend = backend_best()});
    const struct number key = random_number(group->sizes.order_bits - 1);
    struct point expected;

    (void)state;
    group_public_key(group, &expected, &key);
    heap_refuses = refuse;
    use_often(group, &key, &expected);
    heap_refuses = NULL;
    assert_null(group->table.memory);
    use_often(group, &key, &expected);
    assert_non_null(group->table.memory);
    group_free(group);
}

static void test_an_edwards_table_can_wait(void **state)
{
    struct edwards_group *group = edwards_group_new(&curve25519, backend_best());
    uint8_t key[XDH_BYTES_MAX], expected[XDH_BYTES_MAX], found[XDH_BYTES_MAX];

    (void)state;
    random_bytes(key, sizeof key);
    xdh_public_key(group, expected, key);
    for (int has_memory = 0; has_memory <= 1; has_memory++) {
        heap_refuses = has_memory ? NULL : refuse;
        for (unsigned i = 0; i < 3 * USES_BEFORE_TABLE; i++) {
            xdh_public_key(group, found, key);
            assert_memory_equal(found, expected, xdh_bytes(&curve25519));
        }
        assert_int_equal(group->table.memory != NULL, has_memory);
    }
    edwards_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_the_table_can_wait),
                                       cmocka_unit_test(test_an_edwards_table_can_wait)};

    heap_watch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
