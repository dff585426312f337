#define LIMBS 8
#define LANES 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
