#define FE_WORDS 9
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
