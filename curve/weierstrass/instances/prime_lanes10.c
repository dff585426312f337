#define ENGINE ENGINE_NAME(prime_lanes10)
#define LIMBS 10
#include "field/prime/lanes.h"

#include "curve/weierstrass/lanes.h"
