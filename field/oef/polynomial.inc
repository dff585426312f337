/* Arithmetic modulo X^m - omega.
 *
 * Reduction is lazy. X^m = omega is applied to one operand beforehand, so that each coefficient of
 * a product is a sum of m word products, reduced once. `narrow` is subfield_is_narrow(),
 * as a constant.
 *
 * The includer brings subfield_montgomery.h or subfield_mersenne.inc, and defines
 * POLYNOMIAL_UNROLL: as UNROLL if m is a constant, or else as nothing. */
#include "field/oef/field.h"

ALWAYS_INLINE void polynomial_add(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                  const struct oef_field *f, unsigned m)
{
    POLYNOMIAL_UNROLL
    for (unsigned i = 0; i < m; i++)
        r[i] = ct_opaque(coefficient_add(a[i], b[i], f));
}

ALWAYS_INLINE void polynomial_sub(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                  const struct oef_field *f, unsigned m)
{
    POLYNOMIAL_UNROLL
    for (unsigned i = 0; i < m; i++)
        r[i] = ct_opaque(coefficient_sub(a[i], b[i], f));
}

ALWAYS_INLINE void polynomial_halve(uint64_t *r, const uint64_t *a, const struct oef_field *f,
                                    unsigned m)
{
    POLYNOMIAL_UNROLL
    for (unsigned i = 0; i < m; i++)
        r[i] = (a[i] >> 1) + ((f->p / 2 + 1) & ct_mask(a[i] & 1));
}

/* A mask. */
ALWAYS_INLINE uint64_t polynomial_is_zero(const uint64_t *a, const struct oef_field *f, unsigned m)
{
    uint64_t any = 0;

    POLYNOMIAL_UNROLL
    for (unsigned i = 0; i < m; i++)
        any |= coefficient_canonical(a[i], f);
    return ct_is_zero(any);
}

ALWAYS_INLINE void lazy_mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                            const struct oef_field *f, unsigned m, bool narrow)
{
    uint64_t left[OEF_DEGREE_MAX], right[2 * OEF_DEGREE_MAX]; /* right[m + j] is at X^j, j > -m */

    POLYNOMIAL_UNROLL
    for (unsigned i = 0; i < m; i++) {
        left[i] = a[i];
        right[m + i] = b[i];
        right[i] = coefficient_times_omega(b[i], f);
    }
    POLYNOMIAL_UNROLL
    for (unsigned k = 0; k < m; k++) {
        uint128_t sum = 0;

        POLYNOMIAL_UNROLL
        for (unsigned i = 0; i < m; i++)
            sum = coefficient_accumulate(sum, left[i], right[m + k - i], f, narrow);
        r[k] = ct_opaque(coefficient_reduce(sum, f));
    }
}

ALWAYS_INLINE void lazy_sqr(uint64_t *r, const uint64_t *a, const struct oef_field *f, unsigned m,
                            bool narrow)
{
    uint64_t twice[OEF_DEGREE_MAX], right[2 * OEF_DEGREE_MAX];

    POLYNOMIAL_UNROLL
    for (unsigned i = 0; i < m; i++) {
        twice[i] = coefficient_twice(a[i], f, narrow);
        right[m + i] = a[i];
        right[i] = coefficient_times_omega(a[i], f);
    }
    POLYNOMIAL_UNROLL
    for (unsigned k = 0; k < m; k++) {
        uint128_t sum = 0;

        POLYNOMIAL_UNROLL
        for (unsigned i = 0; i < m; i++) {
            unsigned partner = i <= k ? k - i : m + k - i;

            if (i <= partner)
                sum = coefficient_accumulate(sum, i < partner ? twice[i] : right[m + i],
                                             right[m + k - i], f, narrow);
        }
        r[k] = ct_opaque(coefficient_reduce(sum, f));
    }
}

ALWAYS_INLINE void polynomial_mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                  const struct oef_field *f, unsigned m)
{
    if (subfield_is_narrow(f))
        lazy_mul(r, a, b, f, m, true);
    else
        lazy_mul(r, a, b, f, m, false);
}

ALWAYS_INLINE void polynomial_sqr(uint64_t *r, const uint64_t *a, const struct oef_field *f,
                                  unsigned m)
{
    if (subfield_is_narrow(f))
        lazy_sqr(r, a, f, m, true);
    else
        lazy_sqr(r, a, f, m, false);
}
