/* The checks that every backend makes, some of which the papers omit. The roots
 * that decompress a point come from the field engines. */
#include "curve/classic/checks.h"

void classic_point_load_vartime(struct classic_point *r, const struct point *point,
                                const struct classic_curve *c)
{
    r->is_identity = false;
    c->field.from_number(&r->x, &point->x, &c->field);
    c->field.from_number(&r->y, &point->y, &c->field);
    r->z = c->one;
}

void classic_point_store_vartime(struct point *r, struct classic_point *p,
                                 const struct classic_curve *c)
{
    r->x = r->y = (struct number){0};
    if (p->is_identity)
        return;
    if (c->law->make_affine)
        c->law->make_affine(p, c);
    c->field.to_number(&r->x, &p->x, &c->field);
    c->field.to_number(&r->y, &p->y, &c->field);
}

static bool is_binary(const struct group *group)
{
    return group->curve->family == FAMILY_BINARY;
}

/* x^3 + ax + b, or x^3 + ax^2 + b over a binary field. */
static void cubic_vartime(union element *r, const union element *x, const struct group *group)
{
    const struct classic_curve *c = group->state;
    const struct classic_field *f = &c->field;
    union element square;

    f->sqr(&square, x, f);
    f->add(r, is_binary(group) ? x : &square, &c->a, f);
    f->mul(r, r, is_binary(group) ? &square : x, f);
    f->add(r, r, &c->b, f);
}

static bool is_on_curve_vartime(const struct group *group, const struct point *point)
{
    const struct classic_curve *c = group->state;
    const struct classic_field *f = &c->field;
    struct classic_point p;
    union element left, right;

    classic_point_load_vartime(&p, point, c);
    left = p.y;
    if (is_binary(group))
        f->add(&left, &left, &p.x, f);
    f->mul(&left, &left, &p.y, f);
    cubic_vartime(&right, &p.x, group);
    return is_equal_vartime(&left, &right, f);
}

static unsigned compression_bit_vartime(const struct group *group, const struct point *point)
{
    const struct classic_curve *c = group->state;
    const struct classic_field *f = &c->field;
    struct classic_point p;

    if (!is_binary(group)) {
        element_from_number(&p.y, &point->y, &f->odd);
        return element_sign_vartime(&p.y, &f->odd);
    }
    classic_point_load_vartime(&p, point, c);
    if (!f->invert(&p.x, &p.x, f))
        return 0;
    f->mul(&p.y, &p.y, &p.x, f);
    return p.y.word[0] & 1;
}

/* A y with y^2 + xy = cubic: it is xz, where z^2 + z = cubic / x^2. */
static bool solve_binary_vartime(struct number *y, const struct number *x,
                                 const struct number *cubic, const struct gf2m *field)
{
    struct number z;

    gf2m_sqr(&z, x, field);
    if (!gf2m_invert_vartime(&z, &z, field)) {
        gf2m_sqrt(y, cubic, field);
        return true;
    }
    gf2m_mul(&z, &z, cubic, field);
    bool has_root = gf2m_solve_quadratic(&z, &z, field);
    gf2m_mul(y, &z, x, field);
    return has_root;
}

static bool solve_odd_vartime(struct number *y, const struct number *cubic,
                              const struct odd_field *field)
{
    union element root;

    element_from_number(&root, cubic, field);
    if (!element_sqrt_vartime(&root, &root, field))
        return false;
    element_to_number(y, &root, field);
    return true;
}

static bool lift_vartime(const struct group *group, struct point *point, unsigned bit)
{
    const struct classic_curve *c = group->state;
    const struct classic_field *f = &c->field;
    struct classic_point p;
    struct number cubic;

    f->from_number(&p.x, &point->x, f);
    cubic_vartime(&p.y, &p.x, group);
    f->to_number(&cubic, &p.y, f);
    if (is_binary(group) ? !solve_binary_vartime(&point->y, &point->x, &cubic, &f->binary)
                         : !solve_odd_vartime(&point->y, &cubic, &f->odd))
        return false;
    if (compression_bit_vartime(group, point) == bit)
        return true;
    classic_point_load_vartime(&p, point, c);
    c->law->negate(&p, c);
    f->to_number(&point->y, &p.y, f);

    /* A point of order 2 has only the bit 0, but SEC 1 ignores the bit if the field is binary. */
    return is_binary(group) || compression_bit_vartime(group, point) == bit;
}

/* Not by the curve's own method: base-phi is right only inside the subgroup. */
bool classic_order_divides_n_vartime(const struct group *group, const struct point *point)
{
    struct classic_point p, product;

    classic_point_load_vartime(&p, point, group->state);
    signed_digit_vartime(&product, &group->order.value, &p, group->state);
    return product.is_identity;
}

const struct point_checks classic_checks = {
    .is_on_curve_vartime = is_on_curve_vartime,
    .lift_vartime = lift_vartime,
    .compression_bit_vartime = compression_bit_vartime,
    .is_in_subgroup_vartime = classic_order_divides_n_vartime,
};
