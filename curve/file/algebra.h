/* The facts about a field and a curve that take arithmetic to learn. All inputs are public. */
#ifndef CURVE_FILE_ALGEBRA_H
#define CURVE_FILE_ALGEBRA_H

#include "curve/curve.h"
#include "field/oef/field.h"

/* Modulo a word p. */
uint64_t word_mul_vartime(uint64_t a, uint64_t b, uint64_t p);
uint64_t word_pow_vartime(uint64_t base, uint128_t exponent, uint64_t p);

/* For a trinomial or pentanomial over GF(2), given as in `struct curve`. */
bool polynomial_is_irreducible_vartime(const unsigned exponents[5]);

/* Whether X^degree - omega is irreducible over GF(p), for a prime p. */
bool binomial_is_irreducible_vartime(uint64_t p, unsigned degree, uint64_t omega);

struct j_invariant {
    bool is_undefined; /* the curve is singular */
    bool is_0, is_1728;
    unsigned degree; /* over the prime field, of the smallest field that holds it */
};

struct j_invariant binary_j_invariant_vartime(const struct curve *curve);
struct j_invariant j_invariant_vartime(const struct curve *curve);

/* The magic number of Gaudry, Hess and Smart for a descent of degree k, which divides the binary
 * field's degree; or GHS_MAGIC_SAFE if it is that or more. */
#define GHS_MAGIC_SAFE 12
unsigned ghs_magic_number_vartime(const struct curve *curve, unsigned k);

#endif
