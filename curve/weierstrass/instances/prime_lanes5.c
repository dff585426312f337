#define ENGINE ENGINE_NAME(prime_lanes5)
#define LIMBS 5
#define PARTS 2
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
