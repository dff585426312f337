/* For the likes of P-384. */
#define LIMBS 8
#define LANES 4
#define C_LIMBS 3
#include "field/prime/lanes.h"

#include "curve/weierstrass/four_lanes.h"
