#define LIMBS 7
#define LANES 8
#define PARTS 6
#include "field/odd/ifma_oef.inc"

#include "curve/weierstrass/eight_lanes.inc"
