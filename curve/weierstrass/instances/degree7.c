#define OEF_DEGREE 7
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
