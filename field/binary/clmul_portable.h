/* One lane, in integer arithmetic. */
#ifndef FIELD_BINARY_CLMUL_PORTABLE_H
#define FIELD_BINARY_CLMUL_PORTABLE_H

#include "field/carryless.h"

#define LANES 1

/* One instance serves every size, so its word loops stay loops. */
#define WORDS_AT_RUN_TIME
#define UNROLL_WORDS

typedef word_pair lanes;

ALWAYS_INLINE lanes lanes_of(uint64_t low, uint64_t high)
{
    return (lanes){low, high};
}

ALWAYS_INLINE lanes lanes_lows(lanes a, lanes b)
{
    return (lanes){a[0], b[0]};
}

ALWAYS_INLINE lanes lanes_highs(lanes a, lanes b)
{
    return (lanes){a[1], b[1]};
}

ALWAYS_INLINE lanes lanes_straddle(lanes a, lanes b)
{
    return (lanes){a[1], b[0]};
}

ALWAYS_INLINE lanes lanes_product(lanes a, size_t i, lanes b, size_t j)
{
    return carryless_product(a[i], b[j]);
}

ALWAYS_INLINE lanes lanes_square(lanes a, size_t i)
{
    lanes r = {a[i] & 0xffffffff, a[i] >> 32};

    r = (r | r << 16) & 0x0000ffff0000ffff;
    r = (r | r << 8) & 0x00ff00ff00ff00ff;
    r = (r | r << 4) & 0x0f0f0f0f0f0f0f0f;
    r = (r | r << 2) & 0x3333333333333333;
    return (r | r << 1) & 0x5555555555555555;
}

#endif
