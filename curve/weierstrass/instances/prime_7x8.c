#define LIMBS 7
#define LANES 8
#include "field/prime/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
