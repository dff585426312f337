/* An engine for a curve of RFC 7748 and RFC 8032, from the templates of this folder.
 *
 * The formulas run on a curve with a = -1: the standard's own, or an isogenous one. The includer
 * brings a field, coordinates.inc, the constants of comb.inc and ladder_step.inc, and:
 *
 *   CURVE, STACK_BYTES   for the engine's record
 *   ORDER_BITS           which bounds the scalars
 *   ISOGENY_DEGREE       a power of two: entering and then leaving multiplies a point by it
 *   curve_d()            d of the curve that the formulas run on, tight
 *   standard_generator   x and y of the standard's G
 *   x_squared()          x^2 of the standard's point with a given y, as a fraction
 *   enter(), leave()     from the standard's curve, and back to it
 *   montgomery_u()       of a point of the standard's curve, as a fraction */
#include "curve/edwards/engine.h"
#include "field/ct_lookup.h"

#define ROW_ENTRIES (1 << (WINDOW - 1))

static void curve_generator(struct fractions *r)
{
    fe x, y;

    fe_from_number(&x, &standard_generator[0]);
    fe_from_number(&y, &standard_generator[1]);
    enter(r, &x, &y);
}

#ifdef IN_LANES
#include "curve/edwards/formulas_lanes.inc"
#include "curve/edwards/ladder_step_lanes.inc"
#else
#include "curve/edwards/formulas.inc"
#include "curve/edwards/ladder_step.inc"
#endif
#include "curve/edwards/multiply.inc"
#include "curve/edwards/multiply_vartime.inc"

static void multiply_standard_generator(struct fractions *r, const struct edwards_group *group,
                                        const void *table, const struct number *k)
{
    struct number quotient = *k;

    for (unsigned degree = ISOGENY_DEGREE; degree > 1; degree /= 2)
        mod_halve(&quotient, &quotient, &group->order);
    multiply_generator(r, table, &quotient);
    leave(r);
}

static void write_product(struct number *r, const fe *a, const fe *b)
{
    fe product;

    fe_product(&product, a, b);
    fe_to_number(r, &product);
}

static void mul_base(const struct edwards_group *group, const void *table,
                     struct compressed_point *r, const struct number *k)
{
    struct fractions fractions;
    struct projective product;
    struct number x;

    multiply_standard_generator(&fractions, group, table, k);
    to_projective(&product, &fractions);
    fe_invert(&product.z, &product.z);
    write_product(&x, &product.x, &product.z);
    write_product(&r->y, &product.y, &product.z);
    r->x_parity = x.word[0] & 1;
}

static void mul_base_u(const struct edwards_group *group, const void *table, struct number *r,
                       const struct number *k)
{
    struct fractions product;
    fe top, bottom;

    multiply_standard_generator(&product, group, table, k);
    montgomery_u(&top, &bottom, &product);
    fe_invert(&bottom, &bottom);
    write_product(r, &top, &bottom);
}

/* After each step the double is the multiple that the bits so far name if the last of them is 0,
 * and otherwise the sum is. */
static void mul_u(struct number *r, const struct number *k, const struct number *u)
{
    struct ladder ladder;
    uint64_t previous = 0;
    fe x, z;

    fe_from_number(&x, u);
    ladder_start(&ladder, &x);
    for (unsigned i = FIELD_BITS; i-- > 0;) {
        uint64_t bit = k->word[i / 64] >> i % 64 & 1;

        ladder_step(&ladder, ct_mask(bit ^ previous));
        previous = bit;
    }
    ladder_finish(&x, &z, &ladder);
    fe_invert(&z, &z);
    write_product(r, &x, &z);
}

NEVER_INLINE bool decompress_vartime(point r[2], const struct compressed_point points[2])
{
    fe x[2], y[2], top[2], bottom[2];

    for (size_t i = 0; i < 2; i++) {
        fe_from_number(&y[i], &points[i].y);
        x_squared(&top[i], &bottom[i], &y[i]);
    }
    if (!fe_two_roots_vartime(x, top, bottom))
        return false;
    for (size_t i = 0; i < 2; i++) {
        struct number value;
        struct fractions entered;

        fe_to_number(&value, &x[i]);
        if ((value.word[0] & 1) != points[i].x_parity)
            fe_sub(&x[i], &fe_zero, &x[i]);
        enter(&entered, &x[i], &y[i]);
        point_import(&r[i], &entered);
    }
    return true;
}

static bool sum_vanishes_vartime(const void *table, const struct number *s,
                                 const struct compressed_point points[2], const struct number k[2])
{
    point decompressed[2], sum;
    struct fractions result;

    if (!decompress_vartime(decompressed, points))
        return false;
    multiply_three_vartime(&sum, table, s, decompressed, k);
    point_export(&result, &sum);
    return fe_equal_vartime(&result.y_top, &result.y_bottom); /* only the identity has y = 1 */
}

const struct edwards_engine FOR_BACKEND(INSTANCE) = {
    .curve = &CURVE,
    .backend = THIS_BACKEND,
    .table_bytes = sizeof(struct table),
    .stack_bytes = STACK_BYTES,
    .build_table = build_table,
    .mul_base = mul_base,
    .mul_base_u = mul_base_u,
    .mul_u = mul_u,
    .sum_vanishes_vartime = sum_vanishes_vartime,
};
