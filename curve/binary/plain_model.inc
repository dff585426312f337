/* The model of formulas.inc for a curve over a field of gf2m.h: the curve itself, with c^4 = b,
 * over that field or its mirror image.
 *
 * The includer defines WORDS. */
#include "curve/engine.h"
#include "field/binary/element.inc"
#include "field/binary/mirror.h"

/* Most curves have 0 or 1 for a, and Koblitz curves 1 for b. */
struct constant {
    fe value;
    bool is_zero, is_one;
};

struct model {
    struct gf2m field;
    struct mirror mirror;
    struct constant a, a_squared, c, c_squared;
};

static inline struct constant constant_from_number(const struct number *value)
{
    unsigned length = number_length_vartime(value);

    return (struct constant){fe_from_number(value), length == 0, length == 1};
}

static inline void model_init(struct model *m, const struct group *group)
{
    struct number power;

    mirror_init(&m->mirror, &m->field, &group->equation.binary, THIS_BACKEND);
    mirror_enter(&power, &group->curve->a, &m->mirror, &m->field);
    m->a = constant_from_number(&power);
    gf2m_sqr(&power, &power, &m->field);
    m->a_squared = constant_from_number(&power);

    mirror_enter(&power, &group->curve->b, &m->mirror, &m->field);
    if (number_length_vartime(&power) > 1)
        gf2m_sqr_times(&power, &power, m->field.degree - 2, &m->field);
    m->c = constant_from_number(&power);
    gf2m_sqr(&power, &power, &m->field);
    m->c_squared = constant_from_number(&power);
}

ALWAYS_INLINE fe times(const struct model *m, const struct constant *constant, fe x)
{
    if (constant->is_one)
        return x;
    if (constant->is_zero)
        return fe_zero();

    fe product = x;
    fe_set_product(&m->field, &product, &constant->value, &product);
    return product;
}

#define times_a(m, x) times(m, &(m)->a, x)
#define times_a_squared(m, x) times(m, &(m)->a_squared, x)
#define times_c(m, x) times(m, &(m)->c, x)
#define times_c_squared(m, x) times(m, &(m)->c_squared, x)
#define model_invert(m, x) fe_invert(&(m)->field, x)

static inline fe model_from_number(const struct model *m, const struct number *a)
{
    struct number image;

    mirror_enter(&image, a, &m->mirror, &m->field);
    return fe_from_number(&image);
}

static inline void model_to_number(const struct model *m, struct number *r, fe a)
{
    fe_to_number(&m->field, r, a, 0);
    mirror_leave(r, r, &m->mirror, &m->field);
}

#include "curve/binary/formulas.inc"
