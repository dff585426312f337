/* Eight field elements at once, each in LIMBS limbs of 52 bits, for AVX-512 IFMA.
 *
 * prime/lanes.h and oef/lanes.h give this type the same operations. Values come in two kinds:
 *
 *   operand   limbs below 2^52; made by lanes_reduce() and lane_import(), taken by lanes_mul()
 *   product   limbs below 2^58; made by lanes_mul()
 *
 * Between the two, formulas add products with small factors, limb by limb, and add the
 * lanes_offset() that keeps the value positive. */
#ifndef FIELD_LANES_H
#define FIELD_LANES_H

#include <assert.h>
#include <immintrin.h>

#include "field/odd_field.h"

#define LANES 8
#define LIMB_BITS 52
#define LIMB_MASK ((UINT64_C(1) << LIMB_BITS) - 1)

typedef union {
    __m512i limb[LIMBS];
    uint64_t word[LIMBS][LANES];
} lanes;

/* What formulas do between two multiplications: at most `terms` products, counted with their
 * factors, of which at most `one_sign` have the same sign. At most 14 terms are allowed. */
struct lanes_load {
    unsigned terms, one_sign;
};

ALWAYS_INLINE __m512i broadcast(uint64_t word)
{
    return _mm512_set1_epi64((long long)word);
}

/* sum plus the low, or the high, 52 bits of the product of the low 52 bits of a and b. */
ALWAYS_INLINE __m512i add_low(__m512i sum, __m512i a, __m512i b)
{
    return _mm512_madd52lo_epu64(sum, a, b);
}

ALWAYS_INLINE __m512i add_high(__m512i sum, __m512i a, __m512i b)
{
    return _mm512_madd52hi_epu64(sum, a, b);
}

/* The carry out of a limb once Montgomery's multiple of p has cleared it: a division that rounds
 * up, and needs no product. */
ALWAYS_INLINE __m512i montgomery_carry(__m512i limb)
{
    return _mm512_srli_epi64(_mm512_add_epi64(limb, broadcast(LIMB_MASK)), LIMB_BITS);
}

/* For assertions: whether every limb is below 2^bits. */
static inline bool lanes_fit(const lanes *a, unsigned bits)
{
    __m512i any = _mm512_setzero_si512();

    for (size_t i = 0; i < LIMBS; i++)
        any = _mm512_or_si512(any, a->limb[i]);
    return _mm512_test_epi64_mask(any, broadcast(UINT64_MAX << bits)) == 0;
}

#endif
