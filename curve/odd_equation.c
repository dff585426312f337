/* Single public points of y^2 = x^3 + ax + b. */
#include "curve/equation.h"

/* r = x^3 + ax + b. */
static void right_side(union element *r, const struct number *x, const struct equation *e)
{
    const struct odd_field *f = &e->odd;
    union element abscissa;

    element_from_number(&abscissa, x, f);
    element_sqr(r, &abscissa, f);
    element_add(r, r, &e->a, f);
    element_mul(r, r, &abscissa, f);
    element_add(r, r, &e->b, f);
}

static bool holds_vartime(const struct equation *e, const struct point *point)
{
    union element left, right;

    element_from_number(&left, &point->y, &e->odd);
    element_sqr(&left, &left, &e->odd);
    right_side(&right, &point->x, e);
    return element_is_equal(&left, &right, &e->odd);
}

static bool lift_vartime(const struct equation *e, struct point *point, unsigned bit)
{
    const struct odd_field *f = &e->odd;
    union element y;

    right_side(&y, &point->x, e);
    if (!element_sqrt_vartime(&y, &y, f))
        return false;
    if (element_sign_vartime(&y, f) != bit)
        element_negate(&y, &y, f);
    element_to_number(&point->y, &y, f);
    return element_sign_vartime(&y, f) == bit; /* y = 0 has only the bit 0 */
}

static unsigned compression_bit_vartime(const struct equation *e, const struct point *point)
{
    union element y;

    element_from_number(&y, &point->y, &e->odd);
    return element_sign_vartime(&y, &e->odd);
}

void odd_equation_init(struct equation *e, enum backend backend)
{
    const struct curve *curve = e->curve;

    if (curve->degree == 1)
        odd_field_init_prime(&e->odd, &curve->p, backend);
    else
        odd_field_init_extension(&e->odd, curve->p.word[0], curve->degree, curve->omega);
    element_from_number(&e->a, &curve->a, &e->odd);
    element_from_number(&e->b, &curve->b, &e->odd);
    e->holds_vartime = holds_vartime;
    e->compression_bit_vartime = compression_bit_vartime;
    e->lift_vartime = lift_vartime;
}
