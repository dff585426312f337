#define ENGINE ENGINE_NAME(oef_lanes7)
#define LIMBS 7
#include "field/oef/lanes.h"

#include "curve/weierstrass/lanes.h"
