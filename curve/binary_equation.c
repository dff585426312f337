/* Single public points of y^2 + xy = x^3 + ax^2 + b. */
#include "curve/equation.h"

static struct number right_side(const struct equation *e, const struct number *x)
{
    struct number r, square;

    gf2m_sqr(&square, x, &e->binary);
    gf2m_add(&r, x, &e->curve->a);
    gf2m_mul(&r, &r, &square, &e->binary);
    gf2m_add(&r, &r, &e->curve->b);
    return r;
}

static bool holds_vartime(const struct equation *e, const struct point *point)
{
    struct number left, right = right_side(e, &point->x);

    gf2m_add(&left, &point->y, &point->x);
    gf2m_mul(&left, &left, &point->y, &e->binary);
    return number_is_equal(&left, &right);
}

/* y = xz, where z^2 + z is the right side over x^2. */
static bool lift_vartime(const struct equation *e, struct point *point, unsigned bit)
{
    const struct gf2m *field = &e->binary;
    struct number z = right_side(e, &point->x), inverse;

    if (!gf2m_invert_vartime(&inverse, &point->x, field)) {
        gf2m_sqrt(&point->y, &e->curve->b, field);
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

static unsigned compression_bit_vartime(const struct equation *e, const struct point *point)
{
    struct number z;

    if (!gf2m_invert_vartime(&z, &point->x, &e->binary))
        return 0;
    gf2m_mul(&z, &z, &point->y, &e->binary);
    return z.word[0] & 1;
}

void binary_equation_init(struct equation *e, enum backend backend)
{
    if (e->curve->family == FAMILY_QUADRATIC)
        gf2m_init_254(&e->binary, backend);
    else
        gf2m_init(&e->binary, e->curve->poly, backend);
    e->holds_vartime = holds_vartime;
    e->compression_bit_vartime = compression_bit_vartime;
    e->lift_vartime = lift_vartime;
}
