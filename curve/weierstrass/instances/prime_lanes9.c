#define ENGINE ENGINE_NAME(prime_lanes9)
#define LIMBS 9
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
