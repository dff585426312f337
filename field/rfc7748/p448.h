/* GF(2^448 - 2^224 - 1), with the interface that element.inc describes. */
#ifndef FIELD_RFC7748_P448_H
#define FIELD_RFC7748_P448_H

#include "field/rfc7748/representation.h"

#define FIELD_BITS 448
#define FIELD_WORDS 7

/* With all that an inversion reads of it. */
static const struct modulus field_prime = {
    .value = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX - (UINT64_C(1) << 32), UINT64_MAX,
               UINT64_MAX, UINT64_MAX}},
    .negated_inverse = 1,
    .bits = FIELD_BITS,
};

#ifdef IN_WORDS
#include "field/rfc7748/words448.inc"
#else
#include "field/rfc7748/limbs448.inc"
#endif
#include "field/rfc7748/element.inc"
#ifdef IN_LANES
#include "field/rfc7748/lanes448.inc"
#endif

/* Two square roots, tight, of top / bottom. False unless both exist.
 * x = top (top bottom)^((p - 3) / 4), an exponent of 223 ones, a zero and 222 ones. */
static inline bool fe_two_roots_vartime(fe x[2], const fe top[2], const fe bottom[2])
{
    fe product[2], ones[2];

    pair_mul(product, top, bottom);
    pair_power_of_ones(ones, product, 222);
    memcpy(x, ones, sizeof ones);
    pair_shift_in(x, 1, product);
    pair_shift_in(x, 223, ones);
    pair_mul(x, x, top);
    return fe_is_root_vartime(&x[0], &top[0], &bottom[0]) &&
           fe_is_root_vartime(&x[1], &top[1], &bottom[1]);
}

#endif
