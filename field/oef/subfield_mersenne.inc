/* GF(p) for a constant pseudo-Mersenne prime p = 2^OEF_BITS - OEF_C, as polynomial.inc needs it.
 * Bailey's Type I has c = 1, so that a fold needs no product, and Type II has omega = 2.
 *
 * Coefficients are plain residues, reduced only to below 2^n + 2^(n-4), where n is OEF_BITS.
 *
 * The includer defines OEF_BITS, OEF_C, OEF_DEGREE and OEF_OMEGA. */
#include <assert.h>

#include "field/oef/field.h"

#define OEF_POWER (UINT64_C(1) << OEF_BITS)
#define OEF_P (OEF_POWER - OEF_C)
#define COEFFICIENT_BOUND (OEF_POWER + OEF_POWER / 16)

/* A sum of products weighs at most m, or 2m - 1 where omega is a shift. */
#define SUM_WEIGHT (OEF_OMEGA == 2 ? 2 * OEF_DEGREE - 1 : OEF_DEGREE)
_Static_assert((uint128_t)COEFFICIENT_BOUND * 17 / 16 * SUM_WEIGHT * OEF_C + OEF_POWER <=
                   UINT64_MAX,
               "the first fold of a sum of products must fit a word");
_Static_assert(COEFFICIENT_BOUND <= UINT64_MAX / OEF_OMEGA,
               "a coefficient times omega must fit a word");

static inline bool subfield_serves(const struct oef_field *f)
{
    return f->p == OEF_P && oef_coefficient_to_word(f->omega, f) == OEF_OMEGA;
}

ALWAYS_INLINE bool subfield_is_narrow(const struct oef_field *f)
{
    (void)f;
    return true;
}

/* From and to the form of field.h. */
#define coefficient_import oef_coefficient_to_word
#define coefficient_export oef_coefficient_from_word

/* 2^n = c. */
ALWAYS_INLINE uint64_t fold(uint64_t a)
{
    uint64_t r = (a & (OEF_POWER - 1)) + (a >> OEF_BITS) * OEF_C;

    assert(r < COEFFICIENT_BOUND);
    return r;
}

ALWAYS_INLINE uint64_t coefficient_add(uint64_t a, uint64_t b, const struct oef_field *f)
{
    (void)f;
    return fold(a + b);
}

ALWAYS_INLINE uint64_t coefficient_sub(uint64_t a, uint64_t b, const struct oef_field *f)
{
    (void)f;
    return fold(a + 2 * OEF_P - b);
}

ALWAYS_INLINE uint64_t coefficient_reduce(uint128_t sum, const struct oef_field *f)
{
    (void)f;
    return fold(((uint64_t)sum & (OEF_POWER - 1)) + (uint64_t)(sum >> OEF_BITS) * OEF_C);
}

ALWAYS_INLINE uint64_t coefficient_times_omega(uint64_t a, const struct oef_field *f)
{
    (void)f;
    return OEF_OMEGA == 2 ? 2 * a : fold(a * OEF_OMEGA);
}

ALWAYS_INLINE uint64_t coefficient_twice(uint64_t a, const struct oef_field *f, bool narrow)
{
    (void)f, (void)narrow;
    return 2 * a;
}

ALWAYS_INLINE uint128_t coefficient_accumulate(uint128_t sum, uint64_t a, uint64_t b,
                                               const struct oef_field *f, bool narrow)
{
    (void)f, (void)narrow;
    return sum + (uint128_t)a * b;
}

/* Below p. */
ALWAYS_INLINE uint64_t coefficient_canonical(uint64_t a, const struct oef_field *f)
{
    (void)f;
    return a - (OEF_P & ct_mask((a + OEF_C) >> OEF_BITS));
}
