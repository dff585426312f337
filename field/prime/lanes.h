/* GF(p) in the lanes of field/lanes.h, by Montgomery's method with R = 2^(52 LIMBS).
 *
 * Nothing is ever compared with p. A product of operands below Bp is below (1 + e) p, where
 * e = B^2 p / R. While e * one_sign <= 1, a sum with its offset is below (terms + 2) p = Bp again.
 * Where R has too few spare bits for that, one more round of reduction makes e negligible, and
 * four spare bits are enough. */
#ifndef FIELD_PRIME_LANES_H
#define FIELD_PRIME_LANES_H

#include "field/lanes.h"

#define SPARE_BITS_MIN 4

struct lanes_field {
    uint64_t p[LIMBS], negated_inverse;
    bool has_extra_round;
    lanes beta;
    struct number radix; /* R mod p, times 2^52 with the extra round */
};

/* Up to two words, MULX is as fast. */
static inline bool lanes_serve(const struct odd_field *f)
{
    return f->words > 2 && f->prime.bits + SPARE_BITS_MIN <= LIMBS * LIMB_BITS;
}

static void lanes_field_init_vartime(struct lanes_field *l, struct lanes_load load,
                                     const struct odd_field *f)
{
    unsigned spare_bits = LIMBS * LIMB_BITS - f->prime.bits, bound = load.terms + 2;
    uint64_t radix[NUMBER_WORDS + 2] = {0};

    assert(bound <= 1 << SPARE_BITS_MIN);
    for (size_t i = 0; i < LIMBS; i++)
        l->p[i] = words_bits(f->prime.value.word, NUMBER_WORDS, i * LIMB_BITS, LIMB_BITS);
    l->negated_inverse = f->prime.negated_inverse;
    l->has_extra_round = spare_bits < 32 && bound * bound * load.one_sign > 1U << spare_bits;

    unsigned radix_bits = (LIMBS + l->has_extra_round) * LIMB_BITS;
    radix[radix_bits / 64] = UINT64_C(1) << radix_bits % 64;
    mod_reduce(&l->radix, radix, COUNT_OF(radix), &f->prime);
}

/* Sets a lane to a multiple of p that exceeds the sum of `products` products. */
static void lanes_offset(lanes *r, size_t lane, unsigned products, const struct lanes_field *l)
{
    for (size_t i = 0; i < LIMBS; i++)
        r->word[i][lane] = products == 0 ? 0 : (products + 1) * l->p[i];
}

static void lane_import(lanes *r, size_t lane, const union element *a, const struct lanes_field *l,
                        const struct odd_field *f)
{
    struct number scaled;

    mod_mul(&scaled, &a->residue, &l->radix, &f->prime);
    for (size_t i = 0; i < LIMBS; i++)
        r->word[i][lane] = words_bits(scaled.word, NUMBER_WORDS, i * LIMB_BITS, LIMB_BITS);
}

/* Gives an operand times a constant of the field, which a ratio of two exports cancels. */
static void lane_export(union element *r, const lanes *a, size_t lane, const struct odd_field *f)
{
    uint64_t limbs[LIMBS], words[(LIMBS * LIMB_BITS + 63) / 64];

    for (size_t i = 0; i < LIMBS; i++)
        limbs[i] = a->word[i][lane];
    words_from_limbs(words, COUNT_OF(words), limbs, LIMBS, LIMB_BITS);
    mod_reduce(&r->residue, words, COUNT_OF(words), &f->prime);
}

/* Only carries. Limbs are signed, and the value lies in 0..R-1. */
ALWAYS_INLINE void lanes_reduce(lanes *a, const struct lanes_field *l)
{
    (void)l;
    UNROLL
    for (size_t i = 0; i + 1 < LIMBS; i++) {
        a->limb[i + 1] += a->limb[i] >> LIMB_BITS;
        a->limb[i] &= LIMB_MASK;
    }
    assert(lanes_fit(a, LIMB_BITS));
}

/* The set of lanes that are 0, among those of an operand that hold a single product: 0 or p. */
ALWAYS_INLINE unsigned lanes_are_zero(const lanes *a, const struct lanes_field *l)
{
    vector from_zero = {0}, from_p = {0};

    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        from_zero |= a->limb[i];
        from_p |= a->limb[i] ^ broadcast(l->p[i]);
    }
    return zero_lanes(from_zero) | zero_lanes(from_p);
}

/* Adds the multiple of p that clears t[0], and carries into t[1]. */
ALWAYS_INLINE void montgomery_round(vector *t, const struct lanes_field *l)
{
    vector quotient = add_low(broadcast(0), t[0], broadcast(l->negated_inverse));

    /* The next quotient waits for t[1], so its two products run side by side. */
    t[1] = add_low(t[1], quotient, broadcast(l->p[1])) +
           add_high(montgomery_carry(t[0]), quotient, broadcast(l->p[0]));
    UNROLL
    for (size_t j = 2; j <= LIMBS; j++) {
        t[j] = add_high(t[j], quotient, broadcast(l->p[j - 1]));
        if (j < LIMBS)
            t[j] = add_low(t[j], quotient, broadcast(l->p[j]));
    }
}

/* A limb gathers fewer than 4 LIMBS halves of products, so it stays below 2^58. */
ALWAYS_INLINE void lanes_mul(lanes *r, const lanes *a, const lanes *b, const struct lanes_field *l)
{
    vector t[2 * LIMBS + 1] = {0};

    assert(lanes_fit(a, LIMB_BITS) && lanes_fit(b, LIMB_BITS));
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        UNROLL
        for (size_t j = 0; j < LIMBS; j++) {
            t[i + j] = add_low(t[i + j], a->limb[j], b->limb[i]);
            t[i + j + 1] = add_high(t[i + j + 1], a->limb[j], b->limb[i]);
        }
        if (i > 0)
            montgomery_round(t + i - 1, l);
    }
    montgomery_round(t + LIMBS - 1, l);
    if (l->has_extra_round) {
        montgomery_round(t + LIMBS, l);
        UNROLL
        for (size_t i = LIMBS; i < 2 * LIMBS; i++)
            t[i] = t[i + 1];
    }
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        r->limb[i] = t[LIMBS + i];
    assert(lanes_fit(r, 58));
}

/* The map of operands that an endomorphism needs: here, the product by a constant. */
static void lanes_map_init(struct lanes_field *l, const union element *beta,
                           const struct odd_field *f)
{
    for (size_t lane = 0; lane < LANES; lane++)
        lane_import(&l->beta, lane, beta, l, f);
}

static inline void lanes_map(lanes *a, const struct lanes_field *l)
{
    lanes_mul(a, a, &l->beta, l);
    lanes_reduce(a, l);
}

#endif
