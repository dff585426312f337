/* Whether a point of y^2 + xy = x^3 + ax^2 + b lies in the subgroup. */
#include "curve/binary/subgroup.h"

static bool can_be_halved(const struct group *group, const struct number *x)
{
    return gf2m_trace(x, &group->equation.binary) ==
           gf2m_trace(&group->curve->a, &group->equation.binary);
}

/* A half has a slope with lambda^2 + lambda = x + a, and the square of its own x, which has the
 * same trace, is y + (lambda + 1) x. As 4 divides the order, either half will do. */
static bool can_be_halved_twice(const struct group *group, const struct point *point)
{
    struct number value;

    gf2m_add(&value, &point->x, &group->curve->a);
    if (!gf2m_solve_quadratic(&value, &value, &group->equation.binary))
        return false;
    value.word[0] ^= 1;
    gf2m_mul(&value, &value, &point->x, &group->equation.binary);
    gf2m_add(&value, &value, &point->y);
    return can_be_halved(group, &value);
}

/* The points whose order is a power of 2 form a cyclic group, so with h = 2 or 4 the subgroup is
 * exactly the multiples of h. */
bool binary_is_in_subgroup_vartime(const struct group *group, const struct point *point)
{
    if (number_is_word_vartime(&group->curve->h, 2))
        return can_be_halved(group, &point->x);
    if (number_is_word_vartime(&group->curve->h, 4))
        return can_be_halved_twice(group, point);
    return group->engine->order_divides_n_vartime(group, point);
}
