/* GF(2^255 - 19) in five limbs of 51 bits. Columns past the fifth come back times 19. */
#define FE_LIMBS 5
#define FE_RADIX 51

#include "field/rfc7748/limbs.inc"

ALWAYS_INLINE uint64_t limb_of_prime(size_t i)
{
    return i == 0 ? FE_MASK - 18 : FE_MASK;
}

/* Columns are below 77 * 2^108, and the last below 5 * 2^108, so every carry fits a word. */
ALWAYS_INLINE void carry_columns(fe *r, uint128_t *columns)
{
    uint64_t carry = 0;

    UNROLL
    for (size_t i = 0; i < FE_LIMBS; i++) {
        columns[i] += carry;
        r->limb[i] = (uint64_t)columns[i] & FE_MASK;
        carry = (uint64_t)(columns[i] >> FE_RADIX);
    }
    r->limb[0] += 19 * carry;
    r->limb[1] += r->limb[0] >> FE_RADIX;
    r->limb[0] &= FE_MASK;
}

ALWAYS_INLINE void multiply_limbs(fe *r, const fe *a, const fe *b, bool is_square)
{
    uint64_t wrapped[FE_LIMBS];
    uint128_t columns[FE_LIMBS];

    assert_loose(a);
    assert_loose(b);
    UNROLL
    for (size_t i = 0; i < FE_LIMBS; i++)
        wrapped[i] = 19 * b->limb[i];
    UNROLL
    for (size_t k = 0; k < FE_LIMBS; k++)
        columns[k] = column(a->limb, b->limb, FE_LIMBS, k, is_square) +
                     column(a->limb, wrapped, FE_LIMBS, k + FE_LIMBS, is_square);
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
