/* For the likes of P-521. */
#define LIMBS 11
#define LANES 4
#define C_LIMBS 1
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
