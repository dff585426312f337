#define ENGINE ENGINE_NAME(prime_7x4)
#define LIMBS 7
#define LANES 4
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
