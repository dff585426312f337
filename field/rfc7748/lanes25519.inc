/* GF(2^255 - 19) in lanes of five limbs of 51 bits. */
#define LIMBS 5
#define RADIX 51
#define LANES_PRODUCT ALWAYS_INLINE /* all of a formula fits the registers */

#include "field/rfc7748/lanes.inc"

/* Column 5 is the greatest, below 6.6 * 2^52, and 19 times that fits a product's limb. */
ALWAYS_INLINE void wrap_columns(vector *columns)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        vector high = columns[LIMBS + i];

        columns[i] += high + (high << 1) + (high << 4);
    }
}

ALWAYS_INLINE void wrap_carry(lanes *r, vector carry)
{
    r->limb[0] = add_low(r->limb[0], carry, broadcast(19));
}

ALWAYS_INLINE uint64_t limb_of_multiple(size_t i)
{
    return RADIX_MASK - (i == 0 ? 18 : 0);
}
