#define OEF_DEGREE 4
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
