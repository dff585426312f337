/* The group law, one point to a lane: Pornin's complete formulas (ePrint 2022/1325, 2023/1688).
 *
 * A template above `fe` and a model of the curve y^2 + xy = x^3 + ax^2 + c^4, which gives:
 *   struct model, which has the `field`;
 *   times_a(), times_a_squared(), times_c() and times_c_squared(), for those constants;
 *   model_invert(), for lane 0;
 *   model_from_number() and model_to_number(), for coordinates on their way in and out. */
#ifndef CURVE_BINARY_FORMULAS_H
#define CURVE_BINARY_FORMULAS_H

/* A point (x, y) of odd order is x = cZ / X and x + y / x + a = S / T, with T = XZ. Z is never 0,
 * and the identity has X = 0 and S = cZ^2. No sum of such points is a special case. */
struct xs_point {
    fe x, s, z, t;
};

/* The same with Z = 1. */
struct xs_affine {
    fe x, s;
};

/* x = X / Z and y = Y / Z^2, with T = XZ. The identity has Y = Z = 0. Doubling is cheaper here. */
struct xy_point {
    fe x, y, z, t;
};

/* Only x = X / Z. */
struct x_point {
    fe x, z;
};

ALWAYS_INLINE struct xs_point xs_from_affine(struct xs_affine p)
{
    return (struct xs_point){p.x, p.s, fe_one(), p.x};
}

ALWAYS_INLINE struct x_point x_from_xs(const struct model *m, const struct xs_point *p)
{
    return (struct x_point){times_c(m, p->z), p->x};
}

/* One map leads both ways between the two forms, up to the factor c that it brings in. */
NEVER_INLINE void xs_from_xy(const struct model *m, struct xs_point *r, const struct xy_point *p)
{
    r->x = times_c(m, p->z);
    r->s = times_c(m, fe_add(fe_add(p->y, fe_sqr(&m->field, p->x)), times_a(m, p->t)));
    r->z = p->x;
    r->t = times_c(m, p->t);
}

ALWAYS_INLINE struct xy_point xy_from_xs(const struct model *m, const struct xs_point *p)
{
    fe x = times_c(m, p->z);
    fe y = fe_add(times_c(m, fe_add(p->s, times_a(m, p->t))), fe_sqr(&m->field, x));

    return (struct xy_point){x, y, p->x, times_c(m, p->t)};
}

static inline void xs_from_point(const struct model *m, struct xs_point *r, const struct point *p)
{
    fe x = model_from_number(m, &p->x);

    xs_from_xy(m, r, &(struct xy_point){x, model_from_number(m, &p->y), fe_one(), x});
}

/* Lane 0, which is not the identity. */
static inline void xs_to_point(const struct model *m, struct point *r, const struct xs_point *p,
                               bool with_y)
{
    const struct gf2m *f = &m->field;
    fe inverse = model_invert(m, p->t);
    fe x = fe_mul(f, times_c(m, fe_sqr(f, p->z)), inverse);

    model_to_number(m, &r->x, x);
    if (with_y) {
        fe slope = fe_mul(f, fe_add(p->s, times_a(m, p->t)), inverse);
        model_to_number(m, &r->y, fe_mul(f, x, fe_add(x, slope)));
    }
}

ALWAYS_INLINE void xs_negate_if(struct xs_point *p, lanes mask)
{
    p->s = fe_add(p->s, fe_keep(mask, p->t));
}

/* X, S and Z of a sum, from the products of like coordinates and d = (S1 + T1)(S2 + T2). */
ALWAYS_INLINE void xs_sum_from_products(const struct model *m, struct xs_point *r,
                                        struct xs_point product, fe d)
{
    const struct gf2m *f = &m->field;
    fe e = times_a_squared(m, product.t), xx = fe_sqr(f, product.x), zz = fe_sqr(f, product.z);

    r->x = fe_add(d, product.s);
    r->z = times_c(m, fe_add(xx, zz));
    r->s = times_c(m, fe_add(fe_mul(f, zz, fe_add(product.s, e)), fe_mul(f, xx, fe_add(d, e))));
}

/* r += q, but for T, in 7 products and 2 squares. */
NEVER_INLINE void xs_add_without_t(const struct model *m, struct xs_point *r,
                                   const struct xs_point *q)
{
    const struct gf2m *f = &m->field;
    struct xs_point product = {fe_mul(f, r->x, q->x), fe_mul(f, r->s, q->s), fe_mul(f, r->z, q->z),
                               fe_mul(f, r->t, q->t)};

    xs_sum_from_products(m, r, product, fe_mul(f, fe_add(r->s, r->t), fe_add(q->s, q->t)));
}

NEVER_INLINE void xs_add(const struct model *m, struct xs_point *r, const struct xs_point *q)
{
    xs_add_without_t(m, r, q);
    r->t = fe_mul(&m->field, r->x, r->z);
}

/* r += q, in 7 products and 2 squares. */
ALWAYS_INLINE void xs_add_affine(const struct model *m, struct xs_point *r, struct xs_affine q)
{
    const struct gf2m *f = &m->field;
    struct xs_point product = {fe_mul(f, r->x, q.x), fe_mul(f, r->s, q.s), r->z,
                               fe_mul(f, r->t, q.x)};

    xs_sum_from_products(m, r, product, fe_mul(f, fe_add(r->s, r->t), fe_add(q.s, q.x)));
    r->t = fe_mul(f, r->x, r->z);
}

/* r *= 2^count, in 2 products and 4 squares for each doubling. */
NEVER_INLINE void xs_double_times(const struct model *m, struct xs_point *r, unsigned count)
{
    const struct gf2m *f = &m->field;
    struct xy_point p = xy_from_xs(m, r);

    while (count-- > 0) {
        fe d = fe_sqr(f, fe_add(p.x, times_c(m, p.z)));

        p.z = fe_sqr(f, p.t);
        p.x = fe_sqr(f, d);
        p.y = fe_mul(f, p.y, fe_add(p.y, fe_add(d, p.t)));
        p.t = fe_mul(f, p.x, p.z);
        p.y = fe_sqr(f, fe_add(p.y, fe_add(times_a(m, p.z), times_c_squared(m, p.z))));
        p.y = fe_add(p.y, fe_add(times_a(m, p.t), p.t));
    }
    xs_from_xy(m, r, &p);
}

#if LANES == 4
ALWAYS_INLINE struct xs_point xs_permute(const struct xs_point *p, lanes order)
{
    return (struct xs_point){fe_permute(p->x, order), fe_permute(p->s, order),
                             fe_permute(p->z, order), fe_permute(p->t, order)};
}
#endif

ALWAYS_INLINE void xs_move_if(struct xs_point *r, const struct xs_point *p, lanes mask)
{
    *r = (struct xs_point){fe_select(mask, p->x, r->x), fe_select(mask, p->s, r->s),
                           fe_select(mask, p->z, r->z), fe_select(mask, p->t, r->t)};
}

#endif
