/* For the likes of P-384. */
#define LIMBS 8
#define LANES 4
#define C_LIMBS 3
#include "field/odd/ifma_prime.inc"

#include "curve/weierstrass/four_lanes.inc"
