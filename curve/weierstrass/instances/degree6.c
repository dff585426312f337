#define OEF_DEGREE 6
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
