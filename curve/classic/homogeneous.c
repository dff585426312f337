/* Kuliyev 3.3: (X, Y, Z) stands for (X / Z, Y / Z). */
#include "curve/classic/law.h"

static void twice_vartime(struct classic_point *r, const struct classic_point *p,
                          const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element w, s, ys, b, h, t;

    if (twice_is_identity_vartime(r, p, &p->y, f))
        return;
    f->sqr(&t, &p->z, f); /* w = aZ^2 + 3X^2 */
    f->mul(&t, &t, &c->a, f);
    f->sqr(&w, &p->x, f);
    triple_vartime(&w, &w, f);
    f->add(&w, &w, &t, f);

    f->mul(&s, &p->y, &p->z, f); /* s = YZ, b = 4B = 4XYs, h = w^2 - 8B */
    f->mul(&ys, &p->y, &s, f);
    f->mul(&b, &p->x, &ys, f);
    shift_up_vartime(&b, 2, f);
    f->sqr(&h, &w, f);
    f->sub(&h, &h, &b, f);
    f->sub(&h, &h, &b, f);

    f->mul(&r->x, &h, &s, f); /* X3 = 2hs */
    shift_up_vartime(&r->x, 1, f);

    f->sub(&t, &b, &h, f); /* Y3 = w (4B - h) - 8 (Ys)^2 */
    f->mul(&t, &t, &w, f);
    f->sqr(&ys, &ys, f);
    shift_up_vartime(&ys, 3, f);
    f->sub(&r->y, &t, &ys, f);

    f->sqr(&t, &s, f); /* Z3 = 8s^3 */
    f->mul(&r->z, &t, &s, f);
    shift_up_vartime(&r->z, 3, f);
}

static void add_vartime(struct classic_point *r, const struct classic_point *p,
                        const struct classic_point *q, const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element x1z2, y1z2, z1z2, u, v, v_cubed, a, t;

    if (add_identity_vartime(r, p, q))
        return;
    f->mul(&y1z2, &p->y, &q->z, f); /* u = Y2 Z1 - Y1 Z2, v = X2 Z1 - X1 Z2 */
    f->mul(&u, &q->y, &p->z, f);
    f->sub(&u, &u, &y1z2, f);
    f->mul(&x1z2, &p->x, &q->z, f);
    f->mul(&v, &q->x, &p->z, f);
    f->sub(&v, &v, &x1z2, f);
    if (add_same_x_vartime(r, p, &v, &u, c))
        return;

    f->sqr(&t, &v, f); /* t = v^2 X1 Z2, A = u^2 Z1 Z2 - v^3 - 2t */
    f->mul(&v_cubed, &t, &v, f);
    f->mul(&t, &t, &x1z2, f);
    f->mul(&z1z2, &p->z, &q->z, f);
    f->sqr(&a, &u, f);
    f->mul(&a, &a, &z1z2, f);
    f->sub(&a, &a, &v_cubed, f);
    f->sub(&a, &a, &t, f);
    f->sub(&a, &a, &t, f);

    f->mul(&r->x, &v, &a, f); /* X3 = vA, Y3 = u (t - A) - v^3 Y1 Z2, Z3 = v^3 Z1 Z2 */
    f->sub(&t, &t, &a, f);
    f->mul(&t, &t, &u, f);
    f->mul(&y1z2, &y1z2, &v_cubed, f);
    f->sub(&r->y, &t, &y1z2, f);
    f->mul(&r->z, &v_cubed, &z1z2, f);
    r->is_identity = false;
}

static void make_affine_vartime(struct classic_point *p, const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;

    f->invert(&p->z, &p->z, f);
    f->mul(&p->x, &p->x, &p->z, f);
    f->mul(&p->y, &p->y, &p->z, f);
    p->z = c->one;
}

const struct group_law homogeneous_law = {add_vartime, twice_vartime, negate_y_vartime,
                                          make_affine_vartime};
