/* Kuliyev 5.6.3 and 5.6.4: exponentiation by digits of up to 8 bits, with the table made apart
 * because he times it apart. The binary method is in montgomery.h. */
#ifndef CURVE_CLASSIC_M_ARY_H
#define CURVE_CLASSIC_M_ARY_H

#include "curve/classic/montgomery.h"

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
