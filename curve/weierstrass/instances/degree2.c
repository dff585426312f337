#define OEF_DEGREE 2
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
