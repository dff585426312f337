/* GF(p) in the lanes of ifma.inc, by Montgomery's method with R = 2^(52 LIMBS).
 *
 * Nothing is ever compared with p. A product of operands below Bp is below (1 + e) p, where
 * e = B^2 p / R. While e * one_sign <= 1, a sum with its offset is below (terms + 2) p = Bp again.
 * Where R has too few spare bits for that, one more round of reduction makes e negligible, and
 * four spare bits are enough.
 *
 * The includer defines LANES and LIMBS. With C_LIMBS too it gets only the primes 2^k - c with a c
 * of that many limbs, whose reduction multiplies by c instead of p. */
#include "field/odd/ifma.inc"

#define SPARE_BITS_MIN 4

#ifndef C_LIMBS
#define C_LIMBS 0
#endif

struct lanes_field {
    lanes beta;
    uint64_t p[LIMBS], quotient_factor;
    uint64_t c[LIMBS], power; /* 2^k = power 2^(52 (LIMBS - 1)) */
    struct number radix;      /* R mod p, times 2^52 with the extra round */
    bool has_extra_round;
    struct lanes_load load;
};

/* The c of p = 2^k - c. */
static inline struct number distance_to_power(const struct modulus *m)
{
    struct number c = {0};

    if (m->bits < NUMBER_BITS)
        c.word[m->bits / 64] = UINT64_C(1) << m->bits % 64;
    words_sub(c.word, c.word, m->value.word, NUMBER_WORDS);
    return c;
}

/* Up to two words, MULX is as fast. */
static inline bool lanes_serve(const struct odd_field *f)
{
    struct number c = distance_to_power(&f->prime);

    if (C_LIMBS > 0 && (number_length_vartime(&c) > C_LIMBS * LIMB_BITS ||
                        f->prime.bits < (LIMBS - 1) * LIMB_BITS))
        return false;
    return f->words > 2 && f->prime.bits + SPARE_BITS_MIN <= LIMBS * LIMB_BITS;
}

static void lanes_field_init_vartime(struct lanes_field *l, struct lanes_load load,
                                     const struct odd_field *f)
{
    unsigned spare_bits = LIMBS * LIMB_BITS - f->prime.bits, bound = load.terms + 2;
    uint64_t radix[NUMBER_WORDS + 2] = {0};
    struct number c = distance_to_power(&f->prime);

    assert(bound <= 1 << SPARE_BITS_MIN);
    l->load = load;
    for (size_t i = 0; i < LIMBS; i++) {
        l->p[i] = words_bits(f->prime.value.word, NUMBER_WORDS, i * LIMB_BITS, LIMB_BITS);
        l->c[i] = words_bits(c.word, NUMBER_WORDS, i * LIMB_BITS, LIMB_BITS);
    }
    l->power = C_LIMBS == 0 ? 0 : UINT64_C(1) << (LIMB_BITS - spare_bits);
    l->quotient_factor = C_LIMBS == 0 ? f->prime.negated_inverse : 0 - f->prime.negated_inverse;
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

/* For assertions: whether every lane, whose limbs are signed, lies in 0..(over / under) p. */
NEVER_INLINE bool values_are_within(const lanes *a, unsigned over, unsigned under,
                                    const struct lanes_field *l)
{
    for (size_t lane = 0; lane < LANES; lane++) {
        int128_t value = 0, room = 0; /* only their carries, which end as their signs */

        for (size_t i = 0; i < LIMBS; i++) {
            int128_t limb = (int64_t)a->word[i][lane];

            value = (value + limb) >> LIMB_BITS;
            room = (room + (int128_t)over * l->p[i] - under * limb) >> LIMB_BITS;
        }
        if (value < 0 || room < 0)
            return false;
    }
    return true;
}

static inline bool is_operand(const lanes *a, const struct lanes_field *l)
{
    return limbs_are_below(a, LIMB_MASK + 1) && values_are_within(a, l->load.terms + 2, 1, l);
}

/* The reduction of a sum of `count` products is at most (1 + count e) p. */
static inline bool is_product(const lanes *a, unsigned count, const struct lanes_field *l)
{
    return limbs_fit_signed(a, 59) &&
           values_are_within(a, l->load.one_sign + count, l->load.one_sign, l);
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
    assert(is_operand(a, l));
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

/* t += quotient * factor, which clears t[0], and carries into t[1]. */
ALWAYS_INLINE void add_clearing(vector *t, vector quotient, const uint64_t *factor, size_t limbs)
{
    vector carry = add_high(montgomery_carry(t[0]), quotient, broadcast(factor[0]));

    /* The next quotient waits for t[1], so its two products run side by side. */
    t[1] = (limbs > 1 ? add_low(t[1], quotient, broadcast(factor[1])) : t[1]) + carry;
    UNROLL
    for (size_t j = 2; j <= limbs; j++) {
        t[j] = add_high(t[j], quotient, broadcast(factor[j - 1]));
        if (j < limbs)
            t[j] = add_low(t[j], quotient, broadcast(factor[j]));
    }
}

/* Adds a multiple of p, or with a short c subtracts one, to clear t[0]. */
ALWAYS_INLINE void montgomery_round(vector *t, const struct lanes_field *l)
{
    vector quotient = add_low(broadcast(0), t[0], broadcast(l->quotient_factor));

    if (C_LIMBS == 0) {
        add_clearing(t, quotient, l->p, LIMBS);
        return;
    }
    add_clearing(t, quotient, l->c, C_LIMBS);
    t[LIMBS - 1] -= add_low(broadcast(0), quotient, broadcast(l->power));
    t[LIMBS] -= add_high(broadcast(0), quotient, broadcast(l->power));
}

ALWAYS_INLINE void add_row(vector *t, const lanes *a, vector b)
{
    UNROLL
    for (size_t j = 0; j < LIMBS; j++) {
        t[j] = add_low(t[j], a->limb[j], b);
        t[j + 1] = add_high(t[j + 1], a->limb[j], b);
    }
}

/* r = ab + cd, with one reduction, or ab if c is NULL. A limb gathers fewer than 6 LIMBS halves of
 * products. */
ALWAYS_INLINE void lanes_mul_add(lanes *r, const lanes *a, const lanes *b, const lanes *c,
                                 const lanes *d, const struct lanes_field *l)
{
    vector t[2 * LIMBS + 1] = {0};

    assert(is_operand(a, l) && is_operand(b, l));
    assert(!c || (is_operand(c, l) && is_operand(d, l)));
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        add_row(t + i, a, b->limb[i]);
        if (c)
            add_row(t + i, c, d->limb[i]);
        if (i > 0)
            montgomery_round(t + i - 1, l);
    }
    montgomery_round(t + LIMBS - 1, l);
    if (l->has_extra_round) {
        montgomery_round(t + LIMBS, l);
        UNROLL
        for (size_t i = LIMBS; i < (size_t)2 * LIMBS; i++)
            t[i] = t[i + 1];
    }
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) /* with a short c, less than p was subtracted */
        r->limb[i] = t[LIMBS + i] + broadcast(C_LIMBS > 0 ? l->p[i] : 0);
    assert(is_product(r, c ? 2 : 1, l));
}

ALWAYS_INLINE void lanes_mul(lanes *r, const lanes *a, const lanes *b, const struct lanes_field *l)
{
    lanes_mul_add(r, a, b, NULL, NULL, l);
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
