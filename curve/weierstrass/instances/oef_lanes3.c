#define ENGINE ENGINE_NAME(oef_lanes3)
#define LIMBS 3
#include "field/oef/lanes.h"

#include "curve/weierstrass/lanes.h"
