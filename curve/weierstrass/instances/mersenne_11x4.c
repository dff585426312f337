/* For the likes of P-521. */
#define LIMBS 11
#define LANES 4
#define C_LIMBS 1
#include "field/odd/ifma_prime.inc"

#include "curve/weierstrass/four_lanes.inc"
