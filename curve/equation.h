/* A curve's equation over its field: what can be said of a single public point without n, h or the
 * generator. Every backend shares this code. */
#ifndef CURVE_EQUATION_H
#define CURVE_EQUATION_H

#include "curve/group.h"
#include "field/binary/gf2m.h"
#include "field/odd/field.h"

struct equation {
    const struct curve *curve;
    struct number largest_element; /* q - 1 */

    /* These want coordinates in range. */
    bool (*holds_vartime)(const struct equation *e, const struct point *point);
    unsigned (*compression_bit_vartime)(const struct equation *e, const struct point *point);
    /* Sets y from x and the compression bit. False if there is no such point. */
    bool (*lift_vartime)(const struct equation *e, struct point *point, unsigned bit);

    union {
        struct gf2m binary;
        struct {
            struct odd_field odd;
            union element a, b;
        };
    };
};

/* y^2 = x^3 + ax + b, and y^2 + xy = x^3 + ax^2 + b. */
void odd_equation_init(struct equation *e, enum backend backend);
void binary_equation_init(struct equation *e, enum backend backend);

/* `curve` must outlive the equation, and have a field, and a and b in range. */
static inline void equation_init(struct equation *e, const struct curve *curve,
                                 enum backend backend)
{
    e->curve = curve;
    e->largest_element = curve_largest_element(curve);
    (curve_has_characteristic_2(curve) ? binary_equation_init : odd_equation_init)(e, backend);
}

static inline bool equation_has_in_range(const struct equation *e, const struct point *point)
{
    return !number_is_less(&e->largest_element, &point->x) &&
           !number_is_less(&e->largest_element, &point->y);
}

#endif
