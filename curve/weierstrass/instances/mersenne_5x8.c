/* For the likes of secp256k1. */
#define LIMBS 5
#define LANES 8
#define C_LIMBS 1
#define PARTS 2
#include "field/odd/ifma_prime.inc"

#include "curve/weierstrass/eight_lanes.inc"
