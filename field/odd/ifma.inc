/* Several field elements at once, each in limbs of 52 bits, for AVX-512 IFMA.
 *
 * ifma_prime.inc and ifma_oef.inc give this type the same operations. Values come in two kinds:
 *
 *   operand   limbs from 0 to 2^52 - 1; made by lanes_reduce() and lane_import()
 *   product   signed limbs, below 2^59; made of two operands by lanes_mul()
 *
 * Between the two, formulas add products with small factors, limb by limb, and add the
 * lanes_offset() that keeps the value positive.
 *
 * The includer defines LANES, the number of elements, as 4 or 8, and LIMBS. */
#include <assert.h>

#include "field/intrinsics/x86.h"
#include "field/odd/field.h"

#define LIMB_BITS 52
#define LIMB_MASK ((INT64_C(1) << LIMB_BITS) - 1)

/* Signed words, on which C's operators act lane by lane. */
#if LANES == 8
typedef __m512i vector;
#define INTRINSIC(name) _mm512_##name##_epi64
#define IFMA(half) _mm512_madd52##half##_epu64
#define COMPARE_EQUAL _mm512_cmpeq_epi64_mask
#else
typedef __m256i vector;
#define INTRINSIC(name) _mm256_##name##_epi64
#define IFMA(half) _mm256_madd52##half##_epu64
#define COMPARE_EQUAL _mm256_cmpeq_epi64_mask
#endif

typedef union {
    vector limb[LIMBS];
    uint64_t word[LIMBS][LANES];
} lanes;

/* What formulas do between two multiplications: at most `terms` products, counted with their
 * factors, of which at most `one_sign` have the same sign. At most 14 terms are allowed. */
struct lanes_load {
    unsigned terms, one_sign;
};

ALWAYS_INLINE vector broadcast(uint64_t word)
{
    return (vector){0} + (long long)word;
}

/* sum plus the low, or the high, 52 bits of the product of the low 52 bits of a and b. */
ALWAYS_INLINE vector add_low(vector sum, vector a, vector b)
{
    return IFMA(lo)(sum, a, b);
}

ALWAYS_INLINE vector add_high(vector sum, vector a, vector b)
{
    return IFMA(hi)(sum, a, b);
}

/* The carry out of a limb once Montgomery's multiple of p has cleared it: a division that rounds
 * up, and needs no product. */
ALWAYS_INLINE vector montgomery_carry(vector limb)
{
    return (limb + LIMB_MASK) >> LIMB_BITS;
}

/* The low word of each product. */
#define vector_mul(a, b) INTRINSIC(mullo)(a, b)

/* Lane i of the result is lane order[i] of a, or of a and b in a row. */
#define vector_permute(order, a) INTRINSIC(permutexvar)(order, a)
#define vector_permute_two(order, a, b) INTRINSIC(permutex2var)(a, order, b)

/* A set of lanes is a bit for each, and may be secret. These give a, but in the lanes of the set
 * b, a + b, a - b and b - a. */
#define vector_move_in(set, a, b) INTRINSIC(mask_mov)(a, (__mmask8)(set), b)
#define vector_add_in(set, a, b) INTRINSIC(mask_add)(a, (__mmask8)(set), a, b)
#define vector_sub_in(set, a, b) INTRINSIC(mask_sub)(a, (__mmask8)(set), a, b)
#define vector_sub_from_in(set, a, b) INTRINSIC(mask_sub)(a, (__mmask8)(set), b, a)

/* a in the lanes of the set, and 0 elsewhere. */
#define vector_keep(set, a) INTRINSIC(maskz_mov)((__mmask8)(set), a)

ALWAYS_INLINE unsigned zero_lanes(vector a)
{
    return COMPARE_EQUAL(a, broadcast(0));
}

/* Words that fill two registers, so that a permutation selects one with no secret address. */
union sixteen_words {
    __m512i half[2];
    vector chunk[16 / LANES];
    uint64_t entry[16];
};

/* One entry, in every lane. */
ALWAYS_INLINE vector select_word(const union sixteen_words *words, uint64_t entry)
{
    __m512i index = _mm512_set1_epi64((long long)entry);
    __m512i selected = _mm512_permutex2var_epi64(words->half[0], index, words->half[1]);

#if LANES == 8
    return selected;
#else
    return _mm512_castsi512_si256(selected);
#endif
}

/* For assertions: whether every limb lies in 0..limit-1. */
static inline bool limbs_are_below(const lanes *a, uint64_t limit)
{
    for (size_t i = 0; i < LIMBS; i++)
        for (size_t lane = 0; lane < LANES; lane++)
            if (a->word[i][lane] >= limit)
                return false;
    return true;
}

static inline bool limbs_fit_signed(const lanes *a, unsigned bits)
{
    lanes lifted;

    for (size_t i = 0; i < LIMBS; i++)
        lifted.limb[i] = a->limb[i] + broadcast(UINT64_C(1) << bits);
    return limbs_are_below(&lifted, UINT64_C(2) << bits);
}
