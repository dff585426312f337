#define FE_WORDS 3
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
