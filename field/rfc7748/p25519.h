/* GF(2^255 - 19), with the interface that element.inc describes. */
#ifndef FIELD_RFC7748_P25519_H
#define FIELD_RFC7748_P25519_H

#include "field/rfc7748/representation.h"

#define FIELD_BITS 255
#define FIELD_WORDS 4

/* With all that an inversion reads of it. */
static const struct modulus field_prime = {
    .value = {{UINT64_MAX - 18, UINT64_MAX, UINT64_MAX, UINT64_MAX >> 1}},
    .negated_inverse = 0x86bca1af286bca1b,
    .bits = FIELD_BITS,
};

#ifdef IN_WORDS
#include "field/rfc7748/words25519.inc"
#else
#include "field/rfc7748/limbs25519.inc"
#endif
#include "field/rfc7748/element.inc"
#ifdef IN_LANES
#include "field/rfc7748/lanes25519.inc"
#endif

/* Two square roots, tight, of top / bottom. False unless both exist.
 * x = top (top bottom)^((p - 5) / 8) is one up to a fourth root of unity. */
static inline bool fe_two_roots_vartime(fe x[2], const fe top[2], const fe bottom[2])
{
    static const struct number root_of_minus_one = {
        {0xc4ee1b274a0ea0b0, 0x2f431806ad2fe478, 0x2b4d00993dfbd7a7, 0x2b8324804fc1df0b}};
    fe product[2], unit;

    pair_mul(product, top, bottom);
    pair_power_of_ones(x, product, 250);
    pair_shift_in(x, 2, product);
    pair_mul(x, x, top);
    fe_from_number(&unit, &root_of_minus_one);
    for (size_t i = 0; i < 2; i++) {
        if (fe_is_root_vartime(&x[i], &top[i], &bottom[i]))
            continue;
        fe_product(&x[i], &x[i], &unit);
        if (!fe_is_root_vartime(&x[i], &top[i], &bottom[i]))
            return false;
    }
    return true;
}

#endif
