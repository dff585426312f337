/* Checks of single public points. */
#include "curve/weierstrass/weierstrass.h"

/* r = x^3 + ax + b. */
static void right_side(union element *r, const struct number *x, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    union element abscissa;

    element_from_number(&abscissa, x, f);
    element_sqr(r, &abscissa, f);
    element_add(r, r, &curve->a, f);
    element_mul(r, r, &abscissa, f);
    element_add(r, r, &curve->b, f);
}

static bool is_on_curve_vartime(const struct group *group, const struct point *point)
{
    const struct weierstrass *curve = group->state;
    union element left, right;

    element_from_number(&left, &point->y, &curve->field);
    element_sqr(&left, &left, &curve->field);
    right_side(&right, &point->x, curve);
    return element_is_equal(&left, &right, &curve->field);
}

static bool lift_vartime(const struct group *group, struct point *point, unsigned bit)
{
    const struct weierstrass *curve = group->state;
    const struct odd_field *f = &curve->field;
    union element y;

    right_side(&y, &point->x, curve);
    if (!element_sqrt_vartime(&y, &y, f))
        return false;
    if (element_sign_vartime(&y, f) != bit)
        element_negate(&y, &y, f);
    element_to_number(&point->y, &y, f);
    return element_sign_vartime(&y, f) == bit; /* y = 0 has only the bit 0 */
}

static unsigned compression_bit_vartime(const struct group *group, const struct point *point)
{
    const struct weierstrass *curve = group->state;
    union element y;

    element_from_number(&y, &point->y, &curve->field);
    return element_sign_vartime(&y, &curve->field);
}

/* With cofactor 2, the subgroup is the set of doubles. By 2-descent, those are the points for which
 * x - e is a square other than 0, where (e, 0) is the point of order 2. */
static bool is_in_subgroup_vartime(const struct group *group, const struct point *point)
{
    const struct weierstrass *curve = group->state;
    const struct odd_field *f = &curve->field;
    union element distance;

    if (!curve->has_cofactor_two)
        return group->engine->order_divides_n_vartime(group, point);
    element_from_number(&distance, &point->x, f);
    element_sub(&distance, &distance, &curve->two_torsion_x, f);
    return !element_is_zero(&distance, f) && element_is_square_vartime(&distance, f);
}

const struct point_checks weierstrass_checks = {
    .is_on_curve_vartime = is_on_curve_vartime,
    .lift_vartime = lift_vartime,
    .compression_bit_vartime = compression_bit_vartime,
    .is_in_subgroup_vartime = is_in_subgroup_vartime,
};
