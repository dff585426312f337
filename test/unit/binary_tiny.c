/* Tiny binary curves, counted here point by point, on every scalar and every point. */
#include "test/support/binary_affine.h"

#define DEGREE_MAX 9
#define POINTS_MAX (2 << DEGREE_MAX)

struct tiny {
    struct curve curve;
    struct point *points;
    unsigned count, order; /* `count` leaves out the identity */
};

static struct number small(uint64_t value)
{
    return (struct number){{value}};
}

/* Finds the points by decompression, and confirms in the smaller fields that no others pass. */
static void list_points(struct tiny *tiny, const struct group *group)
{
    const struct equation *equation = &group->equation;
    unsigned size = 1U << tiny->curve.poly[0], on_curve = 0;

    for (unsigned i = 1; i < 2 * size; i++) { /* x = 0 has one point */
        struct point *point = &tiny->points[tiny->count];

        point->x = small(i >> 1);
        if (!equation->lift_vartime(equation, point, i & 1))
            continue;
        assert_true(equation->holds_vartime(equation, point));
        assert_int_equal(equation->compression_bit_vartime(equation, point), i > 1 && i & 1);
        tiny->count++;
    }
    if (size > 32)
        return;
    for (unsigned i = 0; i < size * size; i++)
        on_curve += equation->holds_vartime(
            equation, &(struct point){.x = small(i / size), .y = small(i % size)});
    assert_int_equal(on_curve, tiny->count);
}

/* Takes the largest prime factor for n. False if that is 2, or divides the cofactor too. */
static bool choose_subgroup(struct tiny *tiny, const struct group *group)
{
    struct affine generator = {.is_identity = true};

    tiny->order = tiny->count + 1;
    for (unsigned factor = 2; factor < tiny->order;) {
        if (tiny->order % factor == 0)
            tiny->order /= factor;
        else
            factor++;
    }
    struct number cofactor = small((tiny->count + 1) / tiny->order);
    if (tiny->order == 2 || cofactor.word[0] % tiny->order == 0)
        return false;
    for (size_t i = 0; generator.is_identity; i++)
        generator = affine_mul(group, &cofactor, &tiny->points[i]);
    tiny->curve.gx = generator.point.x;
    tiny->curve.gy = generator.point.y;
    tiny->curve.n = small(tiny->order);
    tiny->curve.h = cofactor;
    return true;
}

static void check_subgroup(const struct tiny *tiny, const struct group *group)
{
    unsigned members = 0;

    for (size_t i = 0; i < tiny->count; i++) {
        const struct point *point = &tiny->points[i];
        bool is_member = affine_mul(group, &group->order.value, point).is_identity;

        assert_int_equal(group->engine->is_in_subgroup_vartime(group, point), is_member);
        assert_int_equal(group->engine->order_divides_n_vartime(group, point), is_member);
        members += is_member;
    }
    assert_int_equal(members, tiny->order - 1);
}

/* uG + vG meets every sum, the identity and equal terms among them. */
static void check_scalars(const struct tiny *tiny, struct group *group)
{
    struct affine multiple = {.is_identity = true}, generator = {.point = group->generator};
    unsigned n = tiny->order;

    for (unsigned i = 1; i <= n; i++) {
        struct number k = small(i), v = small(i & 1 ? 1 + random_word() % (n - 1) : i / 2);
        struct number u = small((i + n - v.word[0]) % n), zero = small(0);

        multiple = affine_add(group, multiple, generator);
        assert_double_multiple(group, &u, &v, &group->generator, &multiple);
        if (i < n) {
            assert_multiple_of_generator(group, &k, &multiple.point);
            assert_double_multiple(group, &zero, &k, &group->generator, &multiple);
        }
    }
    assert_true(multiple.is_identity);
}

/* Returns n, or 0 if the curve has no subgroup to test. */
static unsigned check_curve(const unsigned poly[5], unsigned a, unsigned b)
{
    static struct point points[POINTS_MAX];
    struct tiny tiny = {
        .curve = {.family = FAMILY_BINARY, .p = {{2}}, .degree = poly[0], .n = {{3}}, .h = {{1}}},
        .points = points};

    memcpy(tiny.curve.poly, poly, sizeof tiny.curve.poly);
    tiny.curve.a = small(a);
    tiny.curve.b = small(b);

    struct group *group = tested_group(&tiny.curve);
    list_points(&tiny, group);
    bool has_subgroup = choose_subgroup(&tiny, group);
    group_free(group);
    if (!has_subgroup)
        return 0;

    group = tested_group(&tiny.curve);
    check_subgroup(&tiny, group);
    check_scalars(&tiny, group);
    group_free(group);
    return tiny.order;
}

static void every_curve_over_4_and_8_elements(void **state)
{
    unsigned orders = 0;

    (void)state;
    for (unsigned m = 2; m <= 3; m++) {
        for (unsigned a = 0; a < 1U << m; a++) {
            for (unsigned b = 1; b < 1U << m; b++)
                orders |= 1U << check_curve((unsigned[5]){m, 1, 0}, a, b);
        }
    }
    assert_int_equal(orders, 1 | 1 << 3 | 1 << 5 | 1 << 7);
}

static void some_curves_over_larger_fields(void **state)
{
    static const unsigned polys[][5] = {{4, 3, 0}, {5, 2, 0},       {6, 5, 0},
                                        {7, 6, 0}, {8, 4, 3, 1, 0}, {9, 4, 0}};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(polys); i++) {
        unsigned size = 1U << polys[i][0], tested = 0;

        check_curve(polys[i], 0, 1);
        check_curve(polys[i], 1, 1);
        while (tested < (size < 256 ? 4U : 1U))
            tested += check_curve(polys[i], (unsigned)(random_word() % size),
                                  1 + (unsigned)(random_word() % (size - 1))) != 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_curve_over_4_and_8_elements),
        cmocka_unit_test(some_curves_over_larger_fields),
    };

    return run_on_backends(tests, COUNT_OF(tests));
}
