/* Modular inverses of plain integers. Each is false if there is none, as for 0. */
#ifndef CURVE_CLASSIC_INVERSION_H
#define CURVE_CLASSIC_INVERSION_H

#include "curve/classic/montgomery.h"

typedef bool integer_inversion(uint64_t *r, const uint64_t *a, const struct montgomery_divisor *m);

/* r = 1 / a. Kuliyev 5.7, and Schroeppel's Almost Inverse for integers (section 6). */
integer_inversion euclid_invert_vartime, binary_euclid_invert_vartime, savas_koc_invert_vartime,
    almost_invert_integer_vartime;

/* Kaliski's Montgomery inverse, r = 2^bits / a, and Savas and Koc's, r = R / a. */
integer_inversion kaliski_montgomery_invert_vartime, savas_koc_montgomery_invert_vartime;

/* The first phase of those: r = 2^k / a. Returns k, which is from bits to 2 * bits, or else 0. */
size_t kaliski_phase_1_vartime(uint64_t *r, const uint64_t *a, const struct divisor *m);

/* r = r / 2^k for k up to 128 * words, by at most two Montgomery products. */
void divide_by_power_of_2_vartime(uint64_t *r, size_t k, const struct montgomery_divisor *m);

#endif
