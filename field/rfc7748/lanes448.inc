/* GF(2^448 - 2^224 - 1) in lanes of nine limbs of 50 bits. 2^450 is 2^226 + 4, and bit 226 is bit
 * 26 of limb 4. */
#define LIMBS 9
#define RADIX 50
#define LANES_PRODUCT NEVER_INLINE
#define MIDDLE_LIMB 4
#define MIDDLE_SHIFT 26

#include "field/rfc7748/lanes.inc"

/* From the top, since some land above the ninth again. Columns start below 2^56. */
ALWAYS_INLINE void wrap_columns(vector *columns)
{
    UNROLL
    for (size_t done = 0; done < LIMBS; done++) {
        size_t i = LIMBS - 1 - done;
        vector high = columns[LIMBS + i];

        columns[i] += high << 2;
        columns[i + MIDDLE_LIMB] += (high & RADIX_MASK >> MIDDLE_SHIFT) << MIDDLE_SHIFT;
        columns[i + MIDDLE_LIMB + 1] += high >> (RADIX - MIDDLE_SHIFT);
    }
}

ALWAYS_INLINE void wrap_carry(lanes *r, vector carry)
{
    r->limb[0] += carry << 2;
    r->limb[MIDDLE_LIMB] += carry << MIDDLE_SHIFT;
}

/* 4p. */
ALWAYS_INLINE uint64_t limb_of_multiple(size_t i)
{
    return RADIX_MASK - (i == 0 ? 3 : 0) - (i == MIDDLE_LIMB ? 1 << MIDDLE_SHIFT : 0);
}
