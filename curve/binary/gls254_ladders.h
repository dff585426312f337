/* Two ladders of ladder.h side by side, in lanes 0 and 1 and in lanes 2 and 3. A step of both takes
 * two and a half products and two squares, and fills every lane of each.
 *
 * In one pair of lanes, with (X, Z) the point chosen for doubling:
 *
 *                 even lane             odd lane
 *   doubled       X                     Z
 *   sum           Z                     X
 *   cross         p = dbl X * sum Z     q = dbl Z * sum X       doubled * sum
 *   squares       X^2                   Z^2
 *   products      p q                   X^2 Z^2                 the second is the new doubled Z
 *   fourths       (X^2 + c^2 Z^2)^2     (p + q)^2               the new doubled X and sum Z
 *   times x       of the low words      of the high words       of the new sum Z
 */
#ifndef CURVE_BINARY_GLS254_LADDERS_H
#define CURVE_BINARY_GLS254_LADDERS_H

#include "curve/binary/gls254_model.h"

#include "curve/binary/ladder.h"

#define EVEN_LANES lanes_in(0x5)
#define SWAP_IN_PAIRS lanes_order(1, 0, 3, 2)
#define EVEN_IN_PAIRS lanes_order(0, 0, 2, 2)
#define ODD_IN_PAIRS lanes_order(1, 1, 3, 3)

ALWAYS_INLINE lanes by_half(uint64_t first, uint64_t second)
{
    return lanes_select(lanes_in(0x3), lanes_fill(first), lanes_fill(second));
}

/* A constant, ready to multiply elements with one-word coefficients. */
struct fixed_factor {
    fe value;
    lanes sum;
};

/* Six word products, and only one word to reduce. */
ALWAYS_INLINE fe times_words(const struct fixed_factor *factor, lanes words)
{
    lanes sum = words ^ lanes_swap(words);
    struct word_pair low = word_product(factor->value.limb[0], words, factor->sum, sum, 0);
    struct word_pair high = word_product(factor->value.limb[1], words, factor->sum, sum, 1);

    return (fe){{low.low ^ (high.high + high.high), low.high ^ high.low ^ high.high}};
}

static inline struct ladder run_both_ladders(const struct model *m, const struct part *half, fe x)
{
    const struct gf2m *f = &m->field;
    const fe z_64 = {{lanes_zero(), lanes_of(1, 0)}};
    struct fixed_factor base = {.value = fe_select(EVEN_LANES, x, fe_mul(f, x, z_64))};
    fe doubled = fe_keep(EVEN_LANES, fe_one()), sum = fe_select(EVEN_LANES, fe_one(), x);

    base.sum = coefficient_sum(base.value);
    for (unsigned bit = gls254_psi.part_bits; bit-- > 0;) {
        lanes changes =
            by_half(bit_changes(&half[0].magnitude, bit), bit_changes(&half[1].magnitude, bit));
        fe chosen = fe_select(changes, fe_permute(sum, SWAP_IN_PAIRS), doubled);
        fe cross = fe_mul(f, doubled, sum), squares = fe_sqr(f, chosen);
        fe left = fe_select(EVEN_LANES, cross, squares);
        fe right = fe_permute(fe_select(EVEN_LANES, squares, cross), SWAP_IN_PAIRS);
        fe roots = fe_select(EVEN_LANES, squares, cross);
        fe others =
            fe_permute(fe_select(EVEN_LANES, cross, times_c_squared(m, squares)), SWAP_IN_PAIRS);
        fe fourths = fe_sqr(f, fe_add(roots, others));
        fe products = fe_mul(f, left, right);
        fe sum_z = fe_permute(fourths, SWAP_IN_PAIRS);
        fe parts = times_words(&base, lanes_select(EVEN_LANES, sum_z.limb[0], fourths.limb[1]));

        doubled = fe_select(EVEN_LANES, fourths, products);
        sum = fe_select(EVEN_LANES, sum_z,
                        fe_add(parts, fe_permute(fe_add(parts, products), SWAP_IN_PAIRS)));
    }
    return ladder_end(
        (struct x_point){fe_permute(doubled, EVEN_IN_PAIRS), fe_permute(doubled, ODD_IN_PAIRS)},
        (struct x_point){fe_permute(sum, ODD_IN_PAIRS), fe_permute(sum, EVEN_IN_PAIRS)},
        by_half(ct_mask(number_bit(&half[0].magnitude, 0)),
                ct_mask(number_bit(&half[1].magnitude, 0))));
}

#endif
