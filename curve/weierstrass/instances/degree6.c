#define OEF_DEGREE 6
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
