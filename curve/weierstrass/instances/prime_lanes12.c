#define ENGINE ENGINE_NAME(prime_lanes12)
#define LIMBS 12
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
