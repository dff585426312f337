#define ENGINE ENGINE_NAME(oef_lanes6)
#define LIMBS 6
#include "field/oef/lanes.h"

#include "curve/weierstrass/lanes.h"
