/* Modular inverses of plain integers. Each is false if there is none, as for 0. */
#ifndef CURVE_CLASSIC_INVERSION_H
#define CURVE_CLASSIC_INVERSION_H

#include "curve/classic/montgomery.h"

typedef bool integer_inversion(uint64_t *r, const uint64_t *a, const struct montgomery_divisor *m);

/* r = 1 / a. Kuliyev 5.7. */
integer_inversion binary_euclid_invert_vartime, savas_koc_invert_vartime;

/* Kaliski's first phase: r = 2^k / a. Returns k, which is from bits to 2 * bits, or else 0. */
size_t kaliski_phase_1_vartime(uint64_t *r, const uint64_t *a, const struct divisor *m);

/* r = r / 2^k for k up to 128 * words, by at most two Montgomery products. */
void divide_by_power_of_2_vartime(uint64_t *r, size_t k, const struct montgomery_divisor *m);

#endif
