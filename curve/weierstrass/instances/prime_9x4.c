#define ENGINE ENGINE_NAME(prime_9x4)
#define LIMBS 9
#define LANES 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
