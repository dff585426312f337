#define ENGINE ENGINE_NAME(prime_lanes6)
#define LIMBS 6
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
