/* The chord and tangent in affine coordinates, at one inversion each. */
#include "curve/classic/law.h"

/* lambda = numerator / denominator, which is not 0. */
static void divide_vartime(union element *lambda, const union element *numerator,
                           const union element *denominator, const struct classic_field *f)
{
    f->invert(lambda, denominator, f);
    f->mul(lambda, lambda, numerator, f);
}

/* The slope from p to q. False if their sum needs none, and is in r already. */
static bool chord_vartime(union element *lambda, struct classic_point *r,
                          const struct classic_point *p, const struct classic_point *q,
                          const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element rise, run;

    if (add_identity_vartime(r, p, q))
        return false;
    f->sub(&rise, &q->y, &p->y, f);
    f->sub(&run, &q->x, &p->x, f);
    if (add_same_x_vartime(r, p, &run, &rise, c))
        return false;
    divide_vartime(lambda, &rise, &run, f);
    return true;
}

/* Kuliyev 3.3: x3 = lambda^2 - x1 - x2 and y3 = lambda (x1 - x3) - y1. */
static void third_point_vartime(struct classic_point *r, const struct classic_point *p,
                                const union element *x2, const union element *lambda,
                                const struct classic_field *f)
{
    union element x3, t;

    f->sqr(&x3, lambda, f);
    f->sub(&x3, &x3, &p->x, f);
    f->sub(&x3, &x3, x2, f);
    f->sub(&t, &p->x, &x3, f);
    f->mul(&t, &t, lambda, f);
    f->sub(&r->y, &t, &p->y, f);
    r->x = x3;
    r->is_identity = false;
}

static void add_vartime(struct classic_point *r, const struct classic_point *p,
                        const struct classic_point *q, const struct classic_curve *c)
{
    union element lambda;

    if (chord_vartime(&lambda, r, p, q, c))
        third_point_vartime(r, p, &q->x, &lambda, &c->field);
}

/* lambda = (3x^2 + a) / 2y. */
static void twice_vartime(struct classic_point *r, const struct classic_point *p,
                          const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element lambda, rise, run;

    if (twice_is_identity_vartime(r, p, &p->y, f))
        return;
    f->sqr(&rise, &p->x, f);
    triple_vartime(&rise, &rise, f);
    f->add(&rise, &rise, &c->a, f);
    f->add(&run, &p->y, &p->y, f);
    divide_vartime(&lambda, &rise, &run, f);
    third_point_vartime(r, p, &p->x, &lambda, f);
}

const struct group_law affine_law = {add_vartime, twice_vartime, negate_y_vartime, NULL};

/* Schroeppel 3.1: both of his rules start from lambda^2 + lambda + a. */
static void binary_abscissa_vartime(union element *x, const union element *lambda,
                                    const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;

    f->sqr(x, lambda, f);
    f->add(x, x, lambda, f);
    f->add(x, x, &c->a, f);
}

/* x3 = lambda^2 + lambda + a + x1 + x2 and y3 = lambda (x1 + x3) + x3 + y1. */
static void binary_add_vartime(struct classic_point *r, const struct classic_point *p,
                               const struct classic_point *q, const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element lambda, t;

    if (!chord_vartime(&lambda, r, p, q, c))
        return;
    binary_abscissa_vartime(&t, &lambda, c);
    f->add(&t, &t, &q->x, f); /* x1 + x3 */
    f->add(&r->x, &t, &p->x, f);
    f->mul(&t, &t, &lambda, f);
    f->add(&t, &t, &r->x, f);
    f->add(&r->y, &t, &p->y, f);
    r->is_identity = false;
}

/* With lambda = x + y / x: x2 = lambda^2 + lambda + a and y2 = x^2 + (lambda + 1) x2. */
static void binary_twice_vartime(struct classic_point *r, const struct classic_point *p,
                                 const struct classic_curve *c)
{
    const struct classic_field *f = &c->field;
    union element lambda, x_squared;

    if (twice_is_identity_vartime(r, p, &p->x, f))
        return;
    divide_vartime(&lambda, &p->y, &p->x, f);
    f->add(&lambda, &lambda, &p->x, f);
    f->sqr(&x_squared, &p->x, f);
    binary_abscissa_vartime(&r->x, &lambda, c);
    f->add(&lambda, &lambda, &c->one, f);
    f->mul(&r->y, &lambda, &r->x, f);
    f->add(&r->y, &r->y, &x_squared, f);
}

static void binary_negate_vartime(struct classic_point *p, const struct classic_curve *c)
{
    c->field.add(&p->y, &p->y, &p->x, &c->field);
}

const struct group_law binary_affine_law = {binary_add_vartime, binary_twice_vartime,
                                            binary_negate_vartime, NULL};
