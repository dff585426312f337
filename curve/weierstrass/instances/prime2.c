#define FE_WORDS 2
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
