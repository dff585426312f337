#define ENGINE ENGINE_NAME(prime_11x4)
#define LIMBS 11
#define LANES 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
