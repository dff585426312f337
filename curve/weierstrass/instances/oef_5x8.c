#define LIMBS 5
#define LANES 8
#include "field/oef/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
