#define ENGINE ENGINE_NAME(prime_12x8)
#define LIMBS 12
#define LANES 8
#include "field/prime/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
