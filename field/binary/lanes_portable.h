/* One lane, in integer arithmetic. */
#ifndef FIELD_BINARY_LANES_PORTABLE_H
#define FIELD_BINARY_LANES_PORTABLE_H

#define LANES 1
#define FOR_BACKEND(name) name##_portable

/* One instance serves every size, so its word loops stay loops. */
#define WORDS_AT_RUN_TIME
#define UNROLL_WORDS

typedef uint64_t lanes __attribute__((vector_size(16)));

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

/* An integer product of operands that keep only every fourth bit has room for its carries in the
 * holes, as long as fewer than 16 terms meet. So the top four bits of a go separately. */
NEVER_INLINE lanes carryless_product(uint64_t a, uint64_t b)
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
    return (lanes){low, high};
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
