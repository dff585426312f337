/* The map (x, y) -> (w^2 x, w^3 y) onto the curve with the coefficients w^4 a and w^6 b, where w
 * makes the first a small integer if any w can. A product by a then costs no multiplication. */
#ifndef CURVE_WEIERSTRASS_ISOMORPHISM_H
#define CURVE_WEIERSTRASS_ISOMORPHISM_H

#include "curve/weierstrass/weierstrass.h"

struct isomorphism {
    union element w, w2, w3;
    union element a, aa, b3; /* a, a^2 and 3b of the image */
    bool has_small_a;
    int small_a; /* from -3 to 3; 0 if there is none */
};

void isomorphism_init_vartime(struct isomorphism *map, const struct weierstrass *curve);

#endif
