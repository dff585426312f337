/* What the group laws share: their special cases, and small multiples. */
#ifndef CURVE_CLASSIC_LAW_H
#define CURVE_CLASSIC_LAW_H

#include "curve/classic/curve.h"

/* If p or q is the identity, sets r = p + q and is true. */
static inline bool add_identity_vartime(struct classic_point *r, const struct classic_point *p,
                                        const struct classic_point *q)
{
    const struct classic_point *other = p->is_identity ? q : q->is_identity ? p : NULL;

    if (other && other != r)
        *r = *other;
    return other != NULL;
}

/* If the points' x do not differ, sets r to 2p or to the identity, as their y decide, and is true.
 */
static inline bool add_same_x_vartime(struct classic_point *r, const struct classic_point *p,
                                      const union element *x_difference,
                                      const union element *y_difference,
                                      const struct classic_curve *c)
{
    if (!is_zero_vartime(x_difference, &c->field))
        return false;
    if (is_zero_vartime(y_difference, &c->field))
        c->law->twice(r, p, c);
    else
        r->is_identity = true;
    return true;
}

/* Marks r as the identity or not. `coordinate` is the one that is 0 at a point of order 2. */
static inline bool twice_is_identity_vartime(struct classic_point *r, const struct classic_point *p,
                                             const union element *coordinate,
                                             const struct classic_field *f)
{
    r->is_identity = p->is_identity || is_zero_vartime(coordinate, f);
    return r->is_identity;
}

static inline void negate_y_vartime(struct classic_point *p, const struct classic_curve *c)
{
    c->field.sub(&p->y, &(const union element){.word = {0}}, &p->y, &c->field);
}

/* a = a * 2^count. */
static inline void shift_up_vartime(union element *a, unsigned count, const struct classic_field *f)
{
    while (count-- > 0)
        f->add(a, a, a, f);
}

static inline void triple_vartime(union element *r, const union element *a,
                                  const struct classic_field *f)
{
    union element twice;

    f->add(&twice, a, a, f);
    f->add(r, &twice, a, f);
}

#endif
