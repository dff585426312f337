#define FE_WORDS 6
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
