/* PMULL, in one lane. */
#ifndef FIELD_BINARY_CLMUL_ARM64_H
#define FIELD_BINARY_CLMUL_ARM64_H

#include <arm_neon.h>

#define LANES 1
#define UNROLL_WORDS UNROLL

typedef uint64_t lanes __attribute__((vector_size(16)));

ALWAYS_INLINE lanes lanes_of(uint64_t low, uint64_t high)
{
    return (lanes){low, high};
}

ALWAYS_INLINE lanes lanes_lows(lanes a, lanes b)
{
    return (lanes)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
}

ALWAYS_INLINE lanes lanes_highs(lanes a, lanes b)
{
    return (lanes)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

ALWAYS_INLINE lanes lanes_straddle(lanes a, lanes b)
{
    return (lanes)vextq_u64((uint64x2_t)a, (uint64x2_t)b, 1);
}

/* PMULL takes two low words and PMULL2 two high ones. */
ALWAYS_INLINE lanes lanes_product(lanes a, size_t i, lanes b, size_t j)
{
    if (i != j)
        b = lanes_straddle(b, b);
    if (i)
        return (lanes)vreinterpretq_u64_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
    return (lanes)vreinterpretq_u64_p128(vmull_p64((poly64_t)a[0], (poly64_t)b[0]));
}

ALWAYS_INLINE lanes lanes_square(lanes a, size_t i)
{
    return lanes_product(a, i, a, i);
}

#endif
