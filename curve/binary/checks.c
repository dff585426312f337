/* Single public points of y^2 + xy = x^3 + ax^2 + b. */
#include "curve/binary/binary.h"

static struct number right_side(const struct group *group, const struct number *x)
{
    struct number r, square;

    gf2m_sqr(&square, x, field_of(group));
    gf2m_add(&r, x, &group->curve->a);
    gf2m_mul(&r, &r, &square, field_of(group));
    gf2m_add(&r, &r, &group->curve->b);
    return r;
}

static bool is_on_curve_vartime(const struct group *group, const struct point *point)
{
    struct number left, right = right_side(group, &point->x);

    gf2m_add(&left, &point->y, &point->x);
    gf2m_mul(&left, &left, &point->y, field_of(group));
    return number_is_equal(&left, &right);
}

/* y = xz, where z^2 + z is the right side over x^2. */
static bool lift_vartime(const struct group *group, struct point *point, unsigned bit)
{
    const struct gf2m *field = field_of(group);
    struct number z = right_side(group, &point->x), inverse;

    if (!gf2m_invert_vartime(&inverse, &point->x, field)) {
        gf2m_sqrt(&point->y, &group->curve->b, field);
        return true;
    }
    gf2m_sqr(&inverse, &inverse, field);
    gf2m_mul(&z, &z, &inverse, field);
    if (!gf2m_solve_quadratic(&z, &z, field))
        return false;
    z.word[0] = (z.word[0] & ~UINT64_C(1)) | bit;
    gf2m_mul(&point->y, &z, &point->x, field);
    return true;
}

static unsigned compression_bit_vartime(const struct group *group, const struct point *point)
{
    struct number z;

    if (!gf2m_invert_vartime(&z, &point->x, field_of(group)))
        return 0;
    gf2m_mul(&z, &z, &point->y, field_of(group));
    return z.word[0] & 1;
}

static bool can_be_halved(const struct group *group, const struct number *x)
{
    return gf2m_trace(x, field_of(group)) == gf2m_trace(&group->curve->a, field_of(group));
}

/* A half has a slope with lambda^2 + lambda = x + a, and the square of its own x, which has the
 * same trace, is y + (lambda + 1) x. As 4 divides the order, either half will do. */
static bool can_be_halved_twice(const struct group *group, const struct point *point)
{
    struct number value;

    gf2m_add(&value, &point->x, &group->curve->a);
    if (!gf2m_solve_quadratic(&value, &value, field_of(group)))
        return false;
    value.word[0] ^= 1;
    gf2m_mul(&value, &value, &point->x, field_of(group));
    gf2m_add(&value, &value, &point->y);
    return can_be_halved(group, &value);
}

/* The points whose order is a power of 2 form a cyclic group, so with h = 2 or 4 the subgroup is
 * exactly the multiples of h. */
static bool is_in_subgroup_vartime(const struct group *group, const struct point *point)
{
    const struct number two = {{2}}, four = {{4}};

    if (number_is_equal(&group->curve->h, &two))
        return can_be_halved(group, &point->x);
    if (number_is_equal(&group->curve->h, &four))
        return can_be_halved_twice(group, point);
    return group->engine->order_divides_n_vartime(group, point);
}

const struct point_checks binary_point_checks = {
    .is_on_curve_vartime = is_on_curve_vartime,
    .lift_vartime = lift_vartime,
    .compression_bit_vartime = compression_bit_vartime,
    .is_in_subgroup_vartime = is_in_subgroup_vartime,
};
