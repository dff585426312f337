/* A short multiple of a scalar, which halves a verification's doublings (Antipa and others,
 * "Accelerated verification of ECDSA signatures", 2005; Pornin, ePrint 2020/454). */
#ifndef CURVE_EDWARDS_LATTICE_H
#define CURVE_EDWARDS_LATTICE_H

#include "field/number.h"

/* multiplier k = remainder, or -remainder if `negative`, modulo the modulus. */
struct short_multiple {
    struct number multiplier, remainder;
    bool negative;
};

/* For k below a modulus of more than 128 bits. The multiplier is odd, and has at most two bits more
 * than half the modulus has. The remainder is at most k, and for all but a few k about as short. */
void short_multiple_vartime(struct short_multiple *r, const struct number *k,
                            const struct number *modulus);

#endif
