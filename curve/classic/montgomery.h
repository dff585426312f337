/* Montgomery arithmetic as Kuliyev and Lehtinen give it, with R = 2^(64 * words). */
#ifndef CURVE_CLASSIC_MONTGOMERY_H
#define CURVE_CLASSIC_MONTGOMERY_H

#include "curve/classic/integer.h"

struct montgomery_divisor {
    struct divisor divisor;
    uint64_t negated_inverse; /* M'[0] */
    integer r_squared;
};

/* False if the modulus is even or 1. */
bool montgomery_init_vartime(struct montgomery_divisor *m, const uint64_t *value, size_t words);

/* Kuliyev 5.4.4, Lehtinen's Algorithm 3: r = x / R, for x below R times the modulus. */
void montgomery_reduce_vartime(uint64_t *r, const uint64_t *x, size_t x_words,
                               const struct montgomery_divisor *m);

/* Kuliyev 5.5, Lehtinen's Algorithm 4: r = xy / R. One operand may be anything below R. */
void cios_vartime(uint64_t *r, const uint64_t *x, const uint64_t *y,
                  const struct montgomery_divisor *m);

/* r = xR, and back. */
void montgomery_enter_vartime(uint64_t *r, const uint64_t *x, const struct montgomery_divisor *m);
void montgomery_leave_vartime(uint64_t *r, const uint64_t *x, const struct montgomery_divisor *m);

/* r = x 2^exponent / R, for an exponent below 64 * words. */
void montgomery_shift_vartime(uint64_t *r, const uint64_t *x, size_t exponent,
                              const struct montgomery_divisor *m);

/* Lehtinen's Algorithm 5, which is Kuliyev's binary method (5.6.2): r = x^e, as plain integers. */
void montgomery_power_vartime(uint64_t *r, const uint64_t *x, const uint64_t *e, size_t e_words,
                              const struct montgomery_divisor *m);

#endif
