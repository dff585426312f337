#define ENGINE ENGINE_NAME(oef_lanes5)
#define LIMBS 5
#include "field/oef/lanes.h"

#include "curve/weierstrass/lanes.h"
