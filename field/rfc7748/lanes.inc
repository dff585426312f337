/* Four elements at once for AVX-512 IFMA, each in LIMBS limbs of RADIX bits: what both fields
 * share. Values come in two kinds:
 *
 *   operand   limbs from 0 to 2^RADIX + 2^40; made by lanes_reduce() and lanes_import()
 *   product   limbs from 0 to 2^59; made of two operands by lanes_mul() and lanes_sqr()
 *
 * Between the two, formulas add up to four products and subtract up to three, with no carries.
 * The includer defines the two constants, and the functions declared here. */
#define LANES 4

#include "field/odd/ifma.inc"

#define RADIX_MASK ((INT64_C(1) << RADIX) - 1)

/* Moves the columns from LIMBS up into the lower ones. */
ALWAYS_INLINE void wrap_columns(vector *columns);

/* r += carry 2^(LIMBS RADIX), for carry < 2^13. */
ALWAYS_INLINE void wrap_carry(lanes *r, vector carry);

/* Of a multiple of p whose limbs are all just below 2^RADIX. */
ALWAYS_INLINE uint64_t limb_of_multiple(size_t i);

#define assert_operand(a) assert(limbs_are_below(a, RADIX_MASK + (UINT64_C(1) << 40)))

/* A set of lanes, from a 0 or 1 for each. */
#define SET(a, b, c, d) ((a) | (b) << 1 | (c) << 2 | (d) << 3)

/* Lane i of r is lane order[i] of a. The order may be secret. */
ALWAYS_INLINE void lanes_permute(lanes *r, const lanes *a, vector order)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        r->limb[i] = vector_permute(order, a->limb[i]);
}

/* r = a, but b in the lanes of the set. */
ALWAYS_INLINE void lanes_blend(lanes *r, const lanes *a, const lanes *b, unsigned set)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        r->limb[i] = vector_move_in(set, a->limb[i], b->limb[i]);
}

/* r += a in the lanes of `plus`, and r -= a in those of `minus`. */
ALWAYS_INLINE void lanes_accumulate(lanes *r, const lanes *a, unsigned plus, unsigned minus)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        if (plus)
            r->limb[i] = vector_add_in(plus, r->limb[i], a->limb[i]);
        if (minus)
            r->limb[i] = vector_sub_in(minus, r->limb[i], a->limb[i]);
    }
}

/* Makes an operand. A multiple of p lifts each limb above 0, and then all carry at once. */
ALWAYS_INLINE void lanes_reduce(lanes *r)
{
    vector carry = broadcast(0);

    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        vector lifted = r->limb[i] + broadcast(limb_of_multiple(i) << (61 - RADIX));

        r->limb[i] = (lifted & RADIX_MASK) + carry;
        carry = lifted >> RADIX;
    }
    wrap_carry(r, carry);
    assert_operand(r);
}

/* The operand (a1, a0, a3, a2), plus or minus (a0, a1, a2, a3) in the lanes of each set. */
ALWAYS_INLINE void lanes_butterfly(lanes *r, const lanes *a, unsigned plus, unsigned minus)
{
    lanes sum;

    lanes_permute(&sum, a, (vector){1, 0, 3, 2});
    lanes_accumulate(&sum, a, plus, minus);
    lanes_reduce(&sum);
    *r = sum;
}

/* IFMA splits a product at bit 52, so a high half counts 2^(52 - RADIX) in the next column. */
ALWAYS_INLINE void multiply_lanes(lanes *r, const lanes *a, const lanes *b, bool is_square)
{
    vector columns[2 * LIMBS];

    assert_operand(a);
    assert_operand(b);
    columns[0] = broadcast(0);
    UNROLL
    for (size_t k = 0; k < 2 * LIMBS - 1; k++) {
        vector low = broadcast(0), high = broadcast(0);

        UNROLL
        for (size_t i = 0; i < LIMBS; i++) {
            if (k - i < LIMBS && (!is_square || i < k - i)) {
                low = add_low(low, a->limb[i], b->limb[k - i]);
                high = add_high(high, a->limb[i], b->limb[k - i]);
            }
        }
        if (is_square) {
            low += low;
            high += high;
        }
        if (is_square && k % 2 == 0) {
            low = add_low(low, a->limb[k / 2], a->limb[k / 2]);
            high = add_high(high, a->limb[k / 2], a->limb[k / 2]);
        }
        columns[k] += low;
        columns[k + 1] = high << (LIMB_BITS - RADIX);
    }
    wrap_columns(columns);
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        r->limb[i] = columns[i];
    assert(limbs_are_below(r, UINT64_C(1) << 59));
}

LANES_PRODUCT void lanes_mul(lanes *r, const lanes *a, const lanes *b)
{
    multiply_lanes(r, a, b, false);
}

LANES_PRODUCT void lanes_sqr(lanes *r, const lanes *a)
{
    multiply_lanes(r, a, a, true);
}

NEVER_INLINE void lanes_import(lanes *r, const fe *a0, const fe *a1, const fe *a2, const fe *a3)
{
    const fe *elements[LANES] = {a0, a1, a2, a3};

    for (size_t lane = 0; lane < LANES; lane++) {
        struct number value;

        fe_to_number(&value, elements[lane]);
        for (size_t i = 0; i < LIMBS; i++)
            r->word[i][lane] = words_bits(value.word, NUMBER_WORDS, i * RADIX, RADIX);
    }
}

/* r = one lane of an operand, tight. Its few bits above FIELD_BITS are worth that many times
 * 2^FIELD_BITS - p. */
NEVER_INLINE void lane_export(fe *r, const lanes *a, size_t lane)
{
    const uint64_t top_mask = UINT64_MAX >> (64 * FIELD_WORDS - FIELD_BITS);
    uint64_t limbs[LIMBS];
    struct number value, worth = {0};
    fe wrap;

    for (size_t i = 0; i < LIMBS; i++)
        limbs[i] = a->word[i][lane];
    words_from_limbs(value.word, NUMBER_WORDS, limbs, LIMBS, RADIX);
    uint64_t excess = words_bits(value.word, NUMBER_WORDS, FIELD_BITS, 8);
    value.word[FIELD_WORDS - 1] &= top_mask;
    fe_from_number(r, &value);

    words_sub(worth.word, worth.word, field_prime.value.word, FIELD_WORDS);
    worth.word[FIELD_WORDS - 1] &= top_mask;
    fe_from_number(&wrap, &worth);
    fe_mul_small_add(r, &wrap, excess, r);
}
