/* Lehtinen 5.1, after IEEE 1363: (X, Y, Z) stands for (X / Z^2, Y / Z^3), over a prime field. These
 * are Fernandes's projective coordinates too. */
#include "curve/classic/law.h"

/* M = 3X^2 + aZ^4, which for a = -3 is 3 (X - Z^2)(X + Z^2). */
static void tangent_vartime(union element *m, const struct classic_point *p,
                            const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element t;

    f->sqr(&t, &p->z, f);
    if (c->a_is_minus_3) {
        f->sub(m, &p->x, &t, f);
        f->add(&t, &p->x, &t, f);
        f->mul(m, m, &t, f);
        triple_vartime(m, m, f);
    } else {
        f->sqr(&t, &t, f);
        f->mul(&t, &t, &c->a, f);
        f->sqr(m, &p->x, f);
        triple_vartime(m, m, f);
        f->add(m, m, &t, f);
    }
}

/* Algorithm 7, in 8 products, or 10 for a general a. */
static void twice_vartime(struct classic_point *r, const struct classic_point *p,
                          const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element m, s, t;

    if (twice_is_identity_vartime(r, p, &p->y, f))
        return;
    tangent_vartime(&m, p, c);

    f->mul(&r->z, &p->y, &p->z, f); /* Z2 = 2YZ */
    shift_up_vartime(&r->z, 1, f);

    f->sqr(&t, &p->y, f); /* S = 4XY^2 */
    f->mul(&s, &p->x, &t, f);
    shift_up_vartime(&s, 2, f);

    f->sqr(&r->x, &m, f); /* X2 = M^2 - 2S */
    f->sub(&r->x, &r->x, &s, f);
    f->sub(&r->x, &r->x, &s, f);

    f->sqr(&t, &t, f); /* Y2 = M (S - X2) - 8Y^4 */
    shift_up_vartime(&t, 3, f);
    f->sub(&s, &s, &r->x, f);
    f->mul(&s, &s, &m, f);
    f->sub(&r->y, &s, &t, f);
}

/* u = Xz^2 and s = Yz^3. */
static void rescale_vartime(union element *u, union element *s, const struct classic_point *p,
                            const union element *z, const struct classic_field *f)
{
    union element power;

    f->sqr(&power, z, f);
    f->mul(u, &p->x, &power, f);
    f->mul(&power, &power, z, f);
    f->mul(s, &p->y, &power, f);
}

/* Algorithm 8 with the special cases of FullAdd, in 16 products, or 11 if q is affine. */
static void add_vartime(struct classic_point *sum, const struct classic_point *p,
                        const struct classic_point *q, const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element u0, s0, u1, s1, w, r, t, m, w_power;

    if (add_identity_vartime(sum, p, q))
        return;
    bool q_is_affine = is_equal_vartime(&q->z, &c->one, f);
    if (q_is_affine)
        u0 = p->x, s0 = p->y;
    else
        rescale_vartime(&u0, &s0, p, &q->z, f);
    rescale_vartime(&u1, &s1, q, &p->z, f);
    f->sub(&w, &u0, &u1, f);
    f->sub(&r, &s0, &s1, f);
    if (add_same_x_vartime(sum, p, &w, &r, c))
        return;

    f->mul(&t, &p->z, &w, f); /* Z2 = Z0 Z1 W */
    if (q_is_affine)
        sum->z = t;
    else
        f->mul(&sum->z, &t, &q->z, f);

    f->add(&t, &u0, &u1, f); /* X2 = R^2 - TW^2 */
    f->sqr(&w_power, &w, f);
    f->mul(&t, &t, &w_power, f);
    f->sqr(&sum->x, &r, f);
    f->sub(&sum->x, &sum->x, &t, f);

    f->sub(&t, &t, &sum->x, f); /* 2 Y2 = (TW^2 - 2 X2) R - MW^3 */
    f->sub(&t, &t, &sum->x, f);
    f->mul(&t, &t, &r, f);
    f->add(&m, &s0, &s1, f);
    f->mul(&w_power, &w_power, &w, f);
    f->mul(&m, &m, &w_power, f);
    f->sub(&t, &t, &m, f);
    modular_halve_vartime(sum->y.word, t.word, &f->p.divisor);
    sum->is_identity = false;
}

static void make_affine_vartime(struct classic_point *p, const struct classic_curve *c)
{
    c->field.invert(&p->z, &p->z, &c->field);
    rescale_vartime(&p->x, &p->y, p, &p->z, &c->field);
    p->z = c->one;
}

const struct group_law jacobian_law = {add_vartime, twice_vartime, negate_y_vartime,
                                       make_affine_vartime};
