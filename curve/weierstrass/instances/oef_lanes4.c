#define ENGINE ENGINE_NAME(oef_lanes4)
#define LIMBS 4
#include "field/oef/lanes.h"

#include "curve/weierstrass/lanes.h"
