#define FE_WORDS 7
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
