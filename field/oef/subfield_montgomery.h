/* GF(p) for a prime given at run time, as polynomial.inc needs it. Coefficients are below p. */
#ifndef FIELD_OEF_SUBFIELD_MONTGOMERY_H
#define FIELD_OEF_SUBFIELD_MONTGOMERY_H

#include "field/oef/field.h"

static inline bool subfield_serves(const struct oef_field *f)
{
    (void)f;
    return true;
}

ALWAYS_INLINE bool subfield_is_narrow(const struct oef_field *f)
{
    return f->is_narrow;
}

/* Also right for b = p. */
ALWAYS_INLINE uint64_t coefficient_sub(uint64_t a, uint64_t b, const struct oef_field *f)
{
    return a - b + (f->p & ct_mask(a < b));
}

ALWAYS_INLINE uint64_t coefficient_add(uint64_t a, uint64_t b, const struct oef_field *f)
{
    return coefficient_sub(a, f->p - b, f);
}

/* For a sum below 2^64 p. */
ALWAYS_INLINE uint64_t coefficient_reduce(uint128_t sum, const struct oef_field *f)
{
    uint64_t quotient = (uint64_t)sum * f->p_inverse;

    return coefficient_sub((uint64_t)(sum >> 64), (uint64_t)((uint128_t)quotient * f->p >> 64), f);
}

ALWAYS_INLINE uint64_t coefficient_mul(uint64_t a, uint64_t b, const struct oef_field *f)
{
    return coefficient_reduce((uint128_t)a * b, f);
}

ALWAYS_INLINE uint64_t coefficient_times_omega(uint64_t a, const struct oef_field *f)
{
    return coefficient_mul(a, f->omega, f);
}

ALWAYS_INLINE uint64_t coefficient_twice(uint64_t a, const struct oef_field *f, bool narrow)
{
    return narrow ? 2 * a : coefficient_add(a, a, f);
}

/* sum + ab. In a field that is not narrow, the high word is kept below p. */
ALWAYS_INLINE uint128_t coefficient_accumulate(uint128_t sum, uint64_t a, uint64_t b,
                                               const struct oef_field *f, bool narrow)
{
    if (narrow)
        return sum + (uint128_t)a * b;
    uint128_t product = (uint128_t)a * b + (uint64_t)sum;
    uint64_t high = coefficient_add((uint64_t)(sum >> 64), (uint64_t)(product >> 64), f);
    return (uint128_t)high << 64 | (uint64_t)product;
}

ALWAYS_INLINE uint64_t coefficient_canonical(uint64_t a, const struct oef_field *f)
{
    (void)f;
    return a;
}

/* This is the form of field.h already. */
#define coefficient_import coefficient_canonical
#define coefficient_export coefficient_canonical

#endif
