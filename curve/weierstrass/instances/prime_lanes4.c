#define ENGINE ENGINE_NAME(prime_lanes4)
#define LIMBS 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
