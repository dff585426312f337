/* Modular arithmetic for a constant word count, written once above a backend's carry chains.
 * The contracts are those of modulus.h. */
#ifndef FIELD_PRIME_MONTGOMERY_H
#define FIELD_PRIME_MONTGOMERY_H

#include "field/prime/modulus.h"

/* MemorySanitizer cannot follow a secret through assembly. valgrind checks those chains. */
#if defined(CT_CHECK_MSAN) || defined(EMULATE)
#include "field/prime/chains_portable.h"
#elif defined(COMPILED_FOR_x86_64) || defined(COMPILED_FOR_avx512)
#include "field/prime/chains_x86_64.h"
#else
#include "field/prime/chains_portable.h"
#endif

/* Word by word, which lets the compiler keep an array in registers. */
ALWAYS_INLINE void copy_words(uint64_t *r, const uint64_t *a, size_t words)
{
    UNROLL
    for (size_t i = 0; i < words; i++)
        r[i] = ct_opaque(a[i]);
}

/* r = t mod m, where t, with `carry` as its top word, is below 2m. Destroys t. */
ALWAYS_INLINE void reduce_once(uint64_t *r, uint64_t *t, uint64_t carry, const struct modulus *m,
                               size_t words)
{
    copy_words(r, t, words);
    uint64_t borrow = chain_sub(t, m->value.word, words);
    chain_restore_unless(t, r, carry | (borrow ^ 1), words);
    copy_words(r, t, words);
}

ALWAYS_INLINE void montgomery_add(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                  const struct modulus *m, size_t words)
{
    uint64_t t[NUMBER_WORDS];

    copy_words(t, a, words);
    uint64_t carry = chain_add(t, b, words);
    reduce_once(r, t, carry, m, words);
}

ALWAYS_INLINE void montgomery_sub(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                  const struct modulus *m, size_t words)
{
    uint64_t t[NUMBER_WORDS];

    copy_words(t, a, words);
    uint64_t borrow = chain_sub(t, b, words);
    copy_words(r, t, words);
    chain_add(t, m->value.word, words);
    chain_restore_unless(t, r, borrow, words);
    copy_words(r, t, words);
}

ALWAYS_INLINE void montgomery_halve(uint64_t *r, const uint64_t *a, const struct modulus *m,
                                    size_t words)
{
    uint64_t t[NUMBER_WORDS + 1], odd = a[0] & 1;

    copy_words(t, a, words);
    t[words] = chain_add(t, m->value.word, words) & odd;
    chain_restore_unless(t, a, odd, words);
    UNROLL
    for (size_t i = 0; i < words; i++)
        r[i] = ct_opaque(t[i] >> 1 | t[i + 1] << 63);
}

/* t = ab, in 2 * words words. */
ALWAYS_INLINE void wide_mul(uint64_t *t, const uint64_t *a, const uint64_t *b, size_t words)
{
    UNROLL
    for (size_t i = 0; i < words; i++)
        t[i] = 0;
    UNROLL
    for (size_t i = 0; i < words; i++)
        t[words + i] = chain_add_product(t + i, a, b[i], words);
}

/* t = a^2: each cross product once, then doubled. */
ALWAYS_INLINE void wide_sqr(uint64_t *t, const uint64_t *a, size_t words)
{
    uint64_t cross[2 * NUMBER_WORDS] = {0}, square[2 * NUMBER_WORDS];

    UNROLL
    for (size_t i = 0; i + 1 < words; i++)
        cross[words + i] = chain_add_product(cross + 2 * i + 1, a + i + 1, a[i], words - 1 - i);
    copy_words(square, cross, 2 * words);
    chain_double_add_squares(square, a, words);
    copy_words(t, square, 2 * words);
}

/* r = t / R mod m, for t < mR. The low half is reduced alone, so no carry runs along the high. */
ALWAYS_INLINE void montgomery_reduce(uint64_t *r, uint64_t *t, const struct modulus *m,
                                     size_t words)
{
    uint64_t high[NUMBER_WORDS];

    copy_words(high, t + words, words);
    UNROLL
    for (size_t i = 0; i < words; i++)
        t[words + i] = chain_add_product(t + i, m->value.word, t[i] * m->negated_inverse, words);
    uint64_t carry = chain_add(t + words, high, words);
    reduce_once(r, t + words, carry, m, words);
}

ALWAYS_INLINE void montgomery_mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                  const struct modulus *m, size_t words)
{
    uint64_t t[2 * NUMBER_WORDS];

    wide_mul(t, a, b, words);
    montgomery_reduce(r, t, m, words);
}

ALWAYS_INLINE void montgomery_sqr(uint64_t *r, const uint64_t *a, const struct modulus *m,
                                  size_t words)
{
    uint64_t t[2 * NUMBER_WORDS];

    wide_sqr(t, a, words);
    montgomery_reduce(r, t, m, words);
}

#endif
