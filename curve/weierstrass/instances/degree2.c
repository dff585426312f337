#define OEF_DEGREE 2
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
