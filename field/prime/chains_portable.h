/* The carry chains of montgomery.h in plain C. `words` is a constant from 1 to NUMBER_WORDS. */
#ifndef FIELD_PRIME_CHAINS_PORTABLE_H
#define FIELD_PRIME_CHAINS_PORTABLE_H

#include "field/number.h"

/* t += a. Returns the carry. */
ALWAYS_INLINE uint64_t chain_add(uint64_t *t, const uint64_t *a, size_t words)
{
    return words_add(t, t, a, words);
}

/* t -= a. Returns the borrow. */
ALWAYS_INLINE uint64_t chain_sub(uint64_t *t, const uint64_t *a, size_t words)
{
    return words_sub(t, t, a, words);
}

/* t += a * factor. Returns the word carried out. */
ALWAYS_INLINE uint64_t chain_add_product(uint64_t *t, const uint64_t *a, uint64_t factor,
                                         size_t words)
{
    uint64_t carry = 0;

    UNROLL
    for (size_t i = 0; i < words; i++) {
        uint128_t sum = (uint128_t)a[i] * factor + t[i] + carry;
        t[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

/* t = a unless `keep` is 1. It is 0 or 1. */
ALWAYS_INLINE void chain_restore_unless(uint64_t *t, const uint64_t *a, uint64_t keep, size_t words)
{
    words_move_if(t, a, ~ct_mask(keep), words);
}

/* t = 2t + the sum of a[i]^2 2^(128 i), in 2 * words words, which it must fit. */
ALWAYS_INLINE void chain_double_add_squares(uint64_t *t, const uint64_t *a, size_t words)
{
    uint128_t carry = 0;

    UNROLL
    for (size_t i = 0; i < words; i++) {
        uint128_t square = (uint128_t)a[i] * a[i];

        carry += ((uint128_t)t[2 * i] << 1) + (uint64_t)square;
        t[2 * i] = (uint64_t)carry;
        carry = (carry >> 64) + ((uint128_t)t[2 * i + 1] << 1) + (square >> 64);
        t[2 * i + 1] = (uint64_t)carry;
        carry >>= 64;
    }
}

#endif
