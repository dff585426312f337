#define LIMBS 7
#define LANES 8
#define PARTS 6
#include "field/oef/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
