/* The carry-less product of two words, in constant time and in integer arithmetic. */
#ifndef FIELD_CARRYLESS_H
#define FIELD_CARRYLESS_H

#include "field/ct.h"

/* Low word first. */
typedef uint64_t word_pair __attribute__((vector_size(16)));

/* An integer product of operands that keep only every fourth bit has room for its carries in the
 * holes, as long as fewer than 16 terms meet. So the top four bits of a go separately. */
NEVER_INLINE word_pair carryless_product(uint64_t a, uint64_t b)
{
    const uint64_t every_fourth = 0x1111111111111111, top = a & UINT64_C(15) << 60;
    uint64_t low = 0, high = 0;

    a ^= top;
    UNROLL
    for (unsigned i = 0; i < 4; i++) {
        uint64_t kept = every_fourth << i;
        uint128_t sum = 0, of_top = (uint128_t)top * (b & kept);

        UNROLL
        for (unsigned j = 0; j < 4; j++)
            sum ^= (uint128_t)(a & every_fourth << j) * (b & every_fourth << ((i - j) & 3));
        low ^= ((uint64_t)sum & kept) ^ (uint64_t)of_top;
        high ^= ((uint64_t)(sum >> 64) & kept) ^ (uint64_t)(of_top >> 64);
    }
    return (word_pair){low, high};
}

#endif
