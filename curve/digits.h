/* Signed digits of a scalar. */
#ifndef CURVE_DIGITS_H
#define CURVE_DIGITS_H

#include "field/number.h"

struct digit {
    uint64_t magnitude;
    uint64_t negative; /* a mask */
};

/* Booth's digit `index` in base 2^width, from -2^(width-1) to 2^(width-1). It depends on only
 * width + 1 bits, so no carry runs between digits. A scalar has bits / width + 1 of them. */
ALWAYS_INLINE struct digit booth_digit(const struct number *k, unsigned index, unsigned width)
{
    uint64_t bits = index == 0 ? words_bits(k->word, NUMBER_WORDS, 0, width) << 1
                               : words_bits(k->word, NUMBER_WORDS, index * width - 1, width + 1);
    uint64_t negative = ct_mask(bits >> width), rounded = (bits + 1) >> 1;

    return (struct digit){ct_select(negative, (UINT64_C(1) << width) - rounded, rounded), negative};
}

/* The bits + 1 digits of the non-adjacent form of k < 2^bits, lowest first. Each is 0, or odd and
 * less than 2^(width-1) in magnitude, and any `width` in a row have at most one that is not 0. */
void naf_vartime(int8_t *digits, const struct number *k, unsigned bits, unsigned width);

#endif
