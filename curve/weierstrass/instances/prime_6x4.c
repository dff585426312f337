#define ENGINE ENGINE_NAME(prime_6x4)
#define LIMBS 6
#define LANES 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
