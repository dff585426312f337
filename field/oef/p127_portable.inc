/* The arithmetic of p127.h in plain C. */

ALWAYS_INLINE uint128_t p127_value(p127 a)
{
    assert(a.high <= P127_HIGH);
    return (uint128_t)a.high << 64 | a.low;
}

/* Of a number up to 2p. */
ALWAYS_INLINE p127 p127_fold(uint128_t a)
{
    a += (uint64_t)(a >> 127);
    return (p127){(uint64_t)a, (uint64_t)(a >> 64) & P127_HIGH};
}

ALWAYS_INLINE p127 p127_add(p127 a, p127 b)
{
    return p127_fold(p127_value(a) + p127_value(b));
}

ALWAYS_INLINE p127 p127_sub(p127 a, p127 b)
{
    uint128_t difference = p127_value(a) - p127_value(b);

    difference -= (uint64_t)(difference >> 127);
    return (p127){(uint64_t)difference, (uint64_t)(difference >> 64) & P127_HIGH};
}

/* Of bottom + 2^64 middle + 2^127 top, which is at most p^2. The middle is shifted word by word:
 * gcc's SHRD would make key agreement 8% slower (Zen 3). */
ALWAYS_INLINE p127 p127_reduce(uint128_t bottom, uint128_t middle, uint128_t top)
{
    middle += (uint64_t)(bottom >> 64);

    const uint64_t low = (uint64_t)middle, high = (uint64_t)(middle >> 64);
    const p127 below = {(uint64_t)bottom, low & P127_HIGH};
    const p127 above = {2 * high + (low >> 63), high >> 63};
    return p127_fold(p127_value(below) + top + p127_value(above));
}

ALWAYS_INLINE p127 p127_mul(p127 a, p127 b)
{
    return p127_reduce((uint128_t)a.low * b.low,
                       (uint128_t)a.low * b.high + (uint128_t)a.high * b.low,
                       (uint128_t)(2 * a.high) * b.high);
}

ALWAYS_INLINE p127 p127_sqr(p127 a)
{
    return p127_reduce((uint128_t)a.low * a.low, (uint128_t)a.low * (2 * a.high),
                       (uint128_t)(2 * a.high) * a.high);
}

/* (a + bi)(c + di), by Karatsuba's three products. */
ALWAYS_INLINE void p127_complex_mul(p127 *real, p127 *imaginary, p127 a, p127 b, p127 c, p127 d)
{
    const p127 ac = p127_mul(a, c), bd = p127_mul(b, d);

    *imaginary = p127_sub(p127_mul(p127_add(a, b), p127_add(c, d)), p127_add(ac, bd));
    *real = p127_sub(ac, bd);
}

ALWAYS_INLINE void p127_complex_sqr(p127 *real, p127 *imaginary, p127 a, p127 b)
{
    *real = p127_mul(p127_add(a, b), p127_sub(a, b));
    *imaginary = p127_mul(p127_add(a, a), b);
}

ALWAYS_INLINE p127 p127_select(uint64_t mask, p127 if_set, p127 if_clear)
{
    return (p127){ct_opaque(ct_select(mask, if_set.low, if_clear.low)),
                  ct_opaque(ct_select(mask, if_set.high, if_clear.high))};
}
