#define ENGINE ENGINE_NAME(prime_8x8)
#define LIMBS 8
#define LANES 8
#include "field/prime/lanes.h"

#include "curve/weierstrass/eight_lanes.h"
