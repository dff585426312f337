#define ENGINE ENGINE_NAME(prime_lanes11)
#define LIMBS 11
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
