#define OEF_DEGREE 3
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
