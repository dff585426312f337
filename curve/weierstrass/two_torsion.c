/* Finds the one root e of x^3 + ax + b in GF(q), by arithmetic on polynomials in T modulo that.
 *
 * At the three roots, s = (T^q - T)^2 has the values 0, D and D. The roots sum to 0, so s has the
 * trace 2D and Ts has the trace -De. */
#include "curve/weierstrass/weierstrass.h"

struct quadratic {
    union element at[3]; /* the coefficients of 1, T and T^2 */
};

/* r = r T^shift, for a shift of 0 or 1, times `factor`. */
static void multiply(struct quadratic *r, const struct quadratic *factor, unsigned shift,
                     const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    union element wide[6] = {0}, t;

    for (unsigned i = 0; i < 3; i++) {
        for (unsigned j = 0; j < 3; j++) {
            element_mul(&t, &r->at[i], &factor->at[j], f);
            element_add(&wide[i + j + shift], &wide[i + j + shift], &t, f);
        }
    }
    for (unsigned i = 4 + shift; i >= 3; i--) { /* T^3 = -aT - b */
        element_mul(&t, &wide[i], &curve->a, f);
        element_sub(&wide[i - 2], &wide[i - 2], &t, f);
        element_mul(&t, &wide[i], &curve->b, f);
        element_sub(&wide[i - 3], &wide[i - 3], &t, f);
    }
    memcpy(r->at, wide, sizeof r->at);
}

/* The traces of 1, T and T^2 are 3, 0 and -2a. */
static void trace(union element *r, const struct quadratic *s, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;

    element_mul(r, &s->at[2], &curve->a, f);
    element_sub(r, &s->at[0], r, f);
    element_add(r, r, r, f);
    element_add(r, r, &s->at[0], f);
}

void weierstrass_two_torsion_vartime(union element *root, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    struct quadratic one = {0}, s;
    union element divisor;

    element_from_small(&one.at[0], 1, f);
    s = one;
    for (unsigned bit = number_length_vartime(&f->largest); bit-- > 0;)
        multiply(&s, &s, bit == 0 || number_bit(&f->largest, bit), curve); /* q is odd */
    element_sub(&s.at[1], &s.at[1], &one.at[0], f);
    multiply(&s, &s, 0, curve);

    trace(&divisor, &s, curve);
    element_halve(&divisor, &divisor, f);
    element_invert_vartime(&divisor, &divisor, f);
    multiply(&s, &one, 1, curve);
    trace(root, &s, curve);
    element_mul(root, root, &divisor, f);
    element_negate(root, root, f);
}

/* With cofactor 2, the subgroup is the set of doubles. By 2-descent, those are the points for which
 * x - e is a square other than 0, where (e, 0) is the point of order 2. */
bool weierstrass_is_in_subgroup_vartime(const struct group *group, const struct point *point)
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
