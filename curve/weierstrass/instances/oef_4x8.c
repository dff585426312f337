#define LIMBS 4
#define LANES 8
#include "field/odd/ifma_oef.inc"

#include "curve/weierstrass/eight_lanes.inc"
