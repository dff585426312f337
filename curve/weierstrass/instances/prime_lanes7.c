#define ENGINE ENGINE_NAME(prime_lanes7)
#define LIMBS 7
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
