#define FE_WORDS 8
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
