#define FE_WORDS 4
#define PARTS 2
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
