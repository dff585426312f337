#define LIMBS 5
#define LANES 8
#define PARTS 2
#include "field/odd/ifma_prime.inc"

#include "curve/weierstrass/eight_lanes.inc"
