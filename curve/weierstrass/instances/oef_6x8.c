#define ENGINE ENGINE_NAME(oef_6x8)
#define LIMBS 6
#define LANES 8
#include "field/oef/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
