/* GF(p^m) = GF(p)[X] / (X^m - omega), for any odd prime p < 2^64 and 2 <= m <= 32.
 *
 * An element is an array of m coefficients, lowest first, each below p and in Montgomery form
 * (times 2^64), which serves every p at the cost of a pseudo-Mersenne fold. A result may overwrite
 * an operand. Built-in fields have their own reduction, in subfield_mersenne.inc. */
#ifndef FIELD_OEF_FIELD_H
#define FIELD_OEF_FIELD_H

#include "field/number.h"

#define OEF_DEGREE_MAX 32

/* (X^j)^(p^power) = factor[j] X^target[j]. The target is j if m divides p - 1. */
struct frobenius {
    uint64_t factor[OEF_DEGREE_MAX];
    uint8_t target[OEF_DEGREE_MAX];
    unsigned power;
};

struct oef_field {
    uint64_t p, p_inverse; /* 1 / p mod 2^64 */
    uint64_t one, r_squared, omega;
    unsigned degree;
    bool is_narrow; /* mp < 2^64, so that m products add up without a reduction */

    /* The powers that Itoh and Tsujii's chain takes: the top 1, 2, ... bits of m - 1. */
    struct frobenius frobenius[4];
};

/* `omega` is a plain residue. Irreducibility and p^m < 2^576 are the caller's to check. */
void oef_init_vartime(struct oef_field *f, uint64_t p, unsigned degree, uint64_t omega);

/* Between a plain integer (any word, on the way in) and a coefficient. */
uint64_t oef_coefficient_from_word(uint64_t word, const struct oef_field *f);
uint64_t oef_coefficient_to_word(uint64_t coefficient, const struct oef_field *f);

/* Bailey's packing (section 9.2): the sum of a_i p^i. */
void oef_from_number_vartime(uint64_t *r, const struct number *a, const struct oef_field *f);
void oef_to_number(struct number *r, const uint64_t *a, const struct oef_field *f);

void oef_add(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct oef_field *f);
void oef_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct oef_field *f);
void oef_halve(uint64_t *r, const uint64_t *a, const struct oef_field *f);
void oef_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct oef_field *f);
void oef_sqr(uint64_t *r, const uint64_t *a, const struct oef_field *f);

/* r = a times a coefficient. */
void oef_scale(uint64_t *r, const uint64_t *a, uint64_t coefficient, const struct oef_field *f);

/* r = a^(p^power), where the power is 1, or m - 1 shifted right by at least one bit. */
void oef_frobenius(uint64_t *r, const uint64_t *a, unsigned power, const struct oef_field *f);

/* Itoh and Tsujii's inversion. 0 gives 0. */
void oef_invert(uint64_t *r, const uint64_t *a, const struct oef_field *f);

#endif
