#define ENGINE ENGINE_NAME(prime_12x4)
#define LIMBS 12
#define LANES 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
