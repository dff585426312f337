#define LIMBS 5
#define LANES 8
#define PARTS 2
#include "field/prime/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
