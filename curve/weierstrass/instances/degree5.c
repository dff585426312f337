#define OEF_DEGREE 5
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
