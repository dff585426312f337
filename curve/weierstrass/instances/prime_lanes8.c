#define ENGINE ENGINE_NAME(prime_lanes8)
#define LIMBS 8
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
