#define OEF_DEGREE 3
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
