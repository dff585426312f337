/* GF(2^448 - 2^224 - 1) in eight limbs of 56 bits: two halves, in base phi = 2^224. */
#define FE_LIMBS 8
#define FE_RADIX 56
#define HALF (FE_LIMBS / 2)

#include "field/rfc7748/limbs.inc"

ALWAYS_INLINE uint64_t limb_of_prime(size_t i)
{
    return i == HALF ? FE_MASK - 1 : FE_MASK;
}

/* Columns are below 2^123. Each half has a chain, and the upper ends in phi^2 = phi + 1. */
ALWAYS_INLINE void carry_columns(fe *r, uint128_t *columns)
{
    uint128_t low = 0, high = 0;

    UNROLL
    for (size_t i = 0; i < HALF; i++) {
        low += columns[i];
        high += columns[HALF + i];
        r->limb[i] = (uint64_t)low & FE_MASK;
        r->limb[HALF + i] = (uint64_t)high & FE_MASK;
        low >>= FE_RADIX;
        high >>= FE_RADIX;
    }
    low += high + r->limb[HALF];
    high += r->limb[0];
    r->limb[0] = (uint64_t)high & FE_MASK;
    r->limb[1] += (uint64_t)(high >> FE_RADIX);
    r->limb[HALF] = (uint64_t)low & FE_MASK;
    r->limb[HALF + 1] += (uint64_t)(low >> FE_RADIX);
}

/* Karatsuba's method, which this prime makes free of extra sums (Hamburg, "Ed448-Goldilocks",
 * 2015). With the products L of the low halves, H of the high ones and M of their sums,
 * ab = (L + H) + (M - L) phi. */
ALWAYS_INLINE void multiply_limbs(fe *r, const fe *a, const fe *b, bool is_square)
{
    uint64_t a_sum[HALF], b_sum[HALF];
    uint128_t columns[FE_LIMBS];

    assert_loose(a);
    assert_loose(b);
    UNROLL
    for (size_t i = 0; i < HALF; i++) {
        a_sum[i] = a->limb[i] + a->limb[HALF + i];
        b_sum[i] = b->limb[i] + b->limb[HALF + i];
    }
#define L(k) column(a->limb, b->limb, HALF, k, is_square)
#define H(k) column(a->limb + HALF, b->limb + HALF, HALF, k, is_square)
#define M(k) column(a_sum, b_sum, HALF, k, is_square)
    UNROLL
    for (size_t k = 0; k < HALF; k++) {
        uint128_t low = L(k), wrapped = M(HALF + k);

        columns[k] = wrapped + low + H(k) - L(HALF + k);
        columns[HALF + k] = wrapped - low + M(k) + H(HALF + k);
    }
#undef L
#undef H
#undef M
    carry_columns(r, columns);
}

NEVER_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    multiply_limbs(r, a, b, false);
}

NEVER_INLINE void fe_sqr(fe *r, const fe *a)
{
    multiply_limbs(r, a, a, true);
}
