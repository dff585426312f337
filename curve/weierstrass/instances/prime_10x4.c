#define LIMBS 10
#define LANES 4
#include "field/odd/ifma_prime.inc"

#include "curve/weierstrass/four_lanes.inc"
