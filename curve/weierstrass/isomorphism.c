#include "curve/weierstrass/isomorphism.h"

/* Whether w^4 a = small for some w. */
static bool find_scale_vartime(union element *w, int small, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    union element target, ratio, square;

    element_from_small(&target, small, f);
    element_from_small(w, 1, f);
    if (element_is_equal(&target, &curve->a, f))
        return true;
    if (small == 0 || element_is_zero(&curve->a, f))
        return false;
    element_invert_vartime(&ratio, &curve->a, f);
    element_mul(&ratio, &ratio, &target, f);
    if (!element_sqrt_vartime(&square, &ratio, f))
        return false;
    if (element_sqrt_vartime(w, &square, f))
        return true;
    element_negate(&square, &square, f);
    return element_sqrt_vartime(w, &square, f);
}

/* The smaller a is, the fewer spare bits a prime field needs. 1 or -1 serves if q = 3 mod 4, and
 * one of these or 2 or -2 if q = 5 mod 8. Elsewhere roots are slow, so -3 comes first; it
 * also leaves a curve with Frobenius's endomorphism as it is. */
static bool find_small_a_vartime(union element *w, int *a, const struct weierstrass *curve)
{
    static const int smallest_first[] = {0, 1, -1, 2, -2, 3, -3},
                     usual_first[] = {0, -3, 1, 2, 3, -1, -2};
    bool roots_are_slow = curve->field.is_extension || curve->field.largest.word[0] % 8 == 0;

    for (size_t i = 0; i < COUNT_OF(smallest_first); i++) {
        *a = roots_are_slow ? usual_first[i] : smallest_first[i];
        if (find_scale_vartime(w, *a, curve))
            return true;
    }
    element_from_small(w, 1, &curve->field);
    *a = 0;
    return false;
}

void isomorphism_init_vartime(struct isomorphism *map, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    union element three;

    map->has_small_a = find_small_a_vartime(&map->w, &map->small_a, curve);
    element_sqr(&map->w2, &map->w, f);
    element_mul(&map->w3, &map->w2, &map->w, f);

    element_sqr(&map->a, &map->w2, f);
    element_mul(&map->a, &map->a, &curve->a, f);
    element_sqr(&map->aa, &map->a, f);
    element_from_small(&three, 3, f);
    element_sqr(&map->b3, &map->w3, f);
    element_mul(&map->b3, &map->b3, &curve->b, f);
    element_mul(&map->b3, &map->b3, &three, f);
}
