/* For the likes of P-521. */
#define ENGINE ENGINE_NAME(mersenne_11x4)
#define LIMBS 11
#define LANES 4
#define C_LIMBS 1
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
