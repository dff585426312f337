/* GF(2^254) = GF(2^127)[u] / (u^2 + u + 1), over Schroeppel's z^127 + z^63 + 1.
 *
 * The coefficients of x0 + x1 u have 128 bits each and are reduced modulo z^128 + z^64 + z. They
 * are interleaved, so that one instruction reduces both and a shift by a word is free:
 *
 *   limb[0] = (low word of x0, low word of x1)    limb[1] = (high word of x0, high word of x1)
 *
 * The interface is that of element.inc, and ignores `field`. Inversion is in invert254.h. */
#ifndef FIELD_BINARY_ELEMENT254_H
#define FIELD_BINARY_ELEMENT254_H

#include "field/binary/gf2m.h"

#define LIMBS 2
#include "field/binary/limbwise.inc"

/* Two consecutive words of both coefficients. */
struct word_pair {
    lanes low, high;
};

ALWAYS_INLINE struct word_pair interleave(lanes of_x0, lanes of_x1)
{
    return (struct word_pair){lanes_lows(of_x0, of_x1), lanes_highs(of_x0, of_x1)};
}

/* The product of elements with one-word coefficients, by Karatsuba over u: it is x0 y0 + x1 y1 and
 * x0 y0 + (x0 + x1)(y0 + y1). The sums lie in word `half` of `a_sum` and `b_sum`. */
ALWAYS_INLINE struct word_pair word_product(lanes a, lanes b, lanes a_sum, lanes b_sum, size_t half)
{
    lanes first = lanes_product(a, 0, b, 0);

    return interleave(first ^ lanes_product(a, 1, b, 1),
                      first ^ lanes_product(a_sum, half, b_sum, half));
}

/* (low word, high word) of x0 + x1. */
ALWAYS_INLINE lanes coefficient_sum(fe a)
{
    return lanes_lows(a.limb[0], a.limb[1]) ^ lanes_highs(a.limb[0], a.limb[1]);
}

/* Karatsuba over the words too: nine products. With t0..t3 the words of a product, z^128 = z^64 + z
 * turns t3 into t2 and 2 t1, and then t2 into t1 and 2 t0. Several terms of the two steps cancel.
 */
ALWAYS_INLINE fe fe_mul(const struct gf2m *field, fe a, fe b)
{
    lanes a_sum = coefficient_sum(a), b_sum = coefficient_sum(b);
    struct word_pair low = word_product(a.limb[0], b.limb[0], a_sum, b_sum, 0);
    struct word_pair high = word_product(a.limb[1], b.limb[1], a_sum, b_sum, 1);
    struct word_pair middle = word_product(a.limb[0] ^ a.limb[1], b.limb[0] ^ b.limb[1],
                                           a_sum ^ lanes_swap(a_sum), b_sum ^ lanes_swap(b_sum), 0);
    lanes over = low.high ^ high.low ^ middle.high; /* t2 + t3 */

    (void)field;
    return (fe){{low.low ^ (over + over),
                 low.low ^ middle.low ^ middle.high ^ (high.high + high.high) ^ over >> 63}};
}

/* (x0 + x1 u)^2 = (x0^2 + x1^2) + x1^2 u. */
ALWAYS_INLINE struct word_pair word_square(lanes a)
{
    lanes second = lanes_square(a, 1);

    return interleave(lanes_square(a, 0) ^ second, second);
}

ALWAYS_INLINE fe fe_sqr(const struct gf2m *field, fe a)
{
    struct word_pair high = word_square(a.limb[1]), low = word_square(a.limb[0]);
    lanes over = high.low ^ high.high; /* a square's odd bits are clear, so doubling loses none */

    (void)field;
    return (fe){{low.low ^ (over + over), low.high ^ over ^ (high.high + high.high)}};
}

ALWAYS_INLINE void fe_set_product(const struct gf2m *field, fe *r, const fe *a, const fe *b)
{
    *r = fe_mul(field, *a, *b);
}

ALWAYS_INLINE void fe_set_square(const struct gf2m *field, fe *r, const fe *a)
{
    *r = fe_sqr(field, *a);
}

#define fe_mul_hot fe_mul
#define fe_sqr_hot fe_sqr

/* a z^count, for 0 < count < 64. */
ALWAYS_INLINE fe fe_shift(fe a, unsigned count)
{
    lanes over = a.limb[1] >> (64 - count);

    return (fe){{a.limb[0] << count ^ (over + over),
                 a.limb[1] << count ^ a.limb[0] >> (64 - count) ^ over}};
}

/* (x0 + x1) + x1 u. */
ALWAYS_INLINE fe fe_conjugate(fe a)
{
    return fe_add(a, (fe){{lanes_down(a.limb[0]), lanes_down(a.limb[1])}});
}

/* x1 + (x0 + x1) u. */
ALWAYS_INLINE fe fe_times_u(fe a)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        a.limb[i] = lanes_highs(a.limb[i], a.limb[i]) ^ lanes_up(a.limb[i]);
    return a;
}

/* (x0 + x1) + x0 u. */
ALWAYS_INLINE fe fe_times_u_squared(fe a)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        a.limb[i] = lanes_lows(a.limb[i], a.limb[i]) ^ lanes_down(a.limb[i]);
    return a;
}

/* The even bits of each word, packed into its low half. */
ALWAYS_INLINE lanes even_bits(lanes a)
{
    a &= 0x5555555555555555;
    a = (a | a >> 1) & 0x3333333333333333;
    a = (a | a >> 2) & 0x0f0f0f0f0f0f0f0f;
    a = (a | a >> 4) & 0x00ff00ff00ff00ff;
    a = (a | a >> 8) & 0x0000ffff0000ffff;
    return (a | a >> 16) & 0xffffffff;
}

/* u^4 = u, so each coefficient has its root taken twice. The root of z is z^64 + z^32. */
static inline fe fe_fourth_root(fe a)
{
    for (unsigned i = 0; i < 2; i++) {
        lanes even = even_bits(a.limb[0]) | even_bits(a.limb[1]) << 32;
        lanes odd = even_bits(a.limb[0] >> 1) | even_bits(a.limb[1] >> 1) << 32;

        a = (fe){{even ^ odd << 32, odd ^ odd >> 32}};
    }
    return a;
}

ALWAYS_INLINE fe fe_from_number(const struct number *a)
{
    const uint64_t *word = a->word;

    return (fe){{lanes_of(word[0], word[1] >> 63 | word[2] << 1),
                 lanes_of(word[1] & UINT64_MAX >> 1, word[2] >> 63 | word[3] << 1)}};
}

ALWAYS_INLINE void fe_to_number(const struct gf2m *field, struct number *r, fe a, size_t lane)
{
    lanes over = a.limb[1] >> 63;
    lanes low = a.limb[0] ^ over ^ over << 63, high = a.limb[1] ^ over << 63;
    size_t x0 = 2 * lane, x1 = x0 + 1;

    (void)field;
    *r = (struct number){
        {low[x0], high[x0] | low[x1] << 63, low[x1] >> 1 | high[x1] << 63, high[x1] >> 1}};
}

#endif
