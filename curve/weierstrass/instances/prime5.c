#define FE_WORDS 5
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
