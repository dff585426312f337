/* The methods that a paper measures against its own, and that no engine uses. They keep the
 * conventions of curve/classic/integer.h. */
#ifndef TOOL_PAPERS_RIVALS_RIVALS_H
#define TOOL_PAPERS_RIVALS_RIVALS_H

#include "curve/classic/curve.h"
#include "curve/classic/inversion.h"
#include "curve/classic/oef.h"

/* Schroeppel 3.3, and Lehtinen's Algorithm 10. */
scalar_multiplication add_and_subtract_vartime, montgomery_ladder_vartime;

/* Bailey's Algorithms 2, 3 and 4. */
field_inversion oef_euclid_vartime, oef_almost_inverse_vartime, oef_modified_almost_inverse_vartime;

/* r = 1 / a. Kuliyev 5.7, and Schroeppel's Almost Inverse for integers (section 6). */
integer_inversion euclid_invert_vartime, almost_invert_integer_vartime;

/* Kaliski's Montgomery inverse, r = 2^bits / a, and Savas and Koc's, r = R / a. */
integer_inversion kaliski_montgomery_invert_vartime, savas_koc_montgomery_invert_vartime;

/* Kuliyev 5.4.3, for an x of twice the modulus's words. */
struct barrett {
    uint64_t mu[INTEGER_WORDS + 2]; /* floor(b^2k / M) */
};

void barrett_init_vartime(struct barrett *barrett, const struct divisor *m);
void barrett_reduce_vartime(uint64_t *r, const uint64_t *x, const struct barrett *barrett,
                            const struct divisor *m);

/* Kuliyev 5.6.3 and 5.6.4: exponentiation by digits, with the table made apart because he times it
 * apart. */
#define DIGIT_BITS_MAX 8

/* a^d and a^-d for every digit d, in Montgomery form. */
struct digit_powers {
    unsigned digit_bits;
    integer positive[1 << DIGIT_BITS_MAX], negative[1 << DIGIT_BITS_MAX];
};

void m_ary_precompute_vartime(struct digit_powers *powers, const uint64_t *a, unsigned digit_bits,
                              const struct montgomery_divisor *m);

/* The negative powers too. False if a has no inverse. */
bool recoded_precompute_vartime(struct digit_powers *powers, const uint64_t *a, unsigned digit_bits,
                                const struct montgomery_divisor *m);

/* r = a^e, for an exponent of at most INTEGER_WORDS words. */
void m_ary_power_vartime(uint64_t *r, const struct digit_powers *powers, const uint64_t *e,
                         size_t e_words, const struct montgomery_divisor *m);
void recoded_power_vartime(uint64_t *r, const struct digit_powers *powers, const uint64_t *e,
                           size_t e_words, const struct montgomery_divisor *m);

#endif
