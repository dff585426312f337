#define FE_WORDS 4
#define FE_NEAR_POWER
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
