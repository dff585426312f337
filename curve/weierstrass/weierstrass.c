#include "curve/weierstrass/weierstrass.h"

void weierstrass_init_curve(struct weierstrass *curve, const struct group *group,
                            unsigned parts_max)
{
    const struct endomorphism *endomorphism = group->curve->endomorphism;

    curve->field = group->equation.odd;
    curve->a = group->equation.a;
    curve->b = group->equation.b;
    curve->has_cofactor_two = number_is_equal(&group->curve->h, &(struct number){{2}});
    if (curve->has_cofactor_two)
        weierstrass_two_torsion_vartime(&curve->two_torsion_x, curve);

    if (endomorphism && endomorphism->parts > parts_max)
        endomorphism = NULL;
    splitter_init(&curve->splitter, endomorphism);
    curve->part_bits = endomorphism ? endomorphism->part_bits : group->order.bits;
    if (endomorphism && endomorphism->beta) {
        struct number beta = number_from_hex_vartime(endomorphism->beta);
        element_from_number(&curve->beta, &beta, &curve->field);
    }
}

static struct windows windows_vartime(unsigned bits, unsigned width)
{
    if (width > bits)
        width = bits;
    return (struct windows){width, bits / width + 1};
}

void weierstrass_plan_vartime(struct weierstrass *curve, struct group *group,
                              unsigned variable_width, unsigned fixed_width, size_t row_bytes,
                              size_t reserved)
{
    curve->variable = windows_vartime(curve->part_bits, variable_width);
    curve->fixed = windows_vartime(group->order.bits, fixed_width);
    curve->passes = 0;
    do {
        curve->passes++;
        curve->rows = (curve->fixed.count + curve->passes - 1) / curve->passes;
        group->table_bytes = reserved + curve->rows * row_bytes;
    } while (group->table_bytes >= TABLE_BYTES_MAX);
}

void weierstrass_to_affine(const struct weierstrass *curve, struct point *r,
                           const struct projective *p, bool with_y)
{
    const struct odd_field *f = &curve->field;
    union element inverse, coordinate;

    element_invert(&inverse, &p->z, f);
    element_mul(&coordinate, &p->x, &inverse, f);
    element_to_number(&r->x, &coordinate, f);
    if (with_y) {
        element_mul(&coordinate, &p->y, &inverse, f);
        element_to_number(&r->y, &coordinate, f);
    }
}

bool weierstrass_find_x_vartime(const struct weierstrass *curve, struct number *x,
                                const struct projective *p, const struct guesses *guesses)
{
    const struct odd_field *f = &curve->field;
    union element t;

    if (element_is_zero(&p->z, f))
        return false;
    if (guesses->count == 0) {
        element_invert_vartime(&t, &p->z, f);
        element_mul(&t, &t, &p->x, f);
        element_to_number(x, &t, f);
        return true;
    }
    for (size_t i = 0; i < guesses->count; i++) {
        *x = guesses->x[i];
        element_from_number(&t, x, f);
        element_mul(&t, &t, &p->z, f);
        if (element_is_equal(&t, &p->x, f))
            return true;
    }
    return false;
}
