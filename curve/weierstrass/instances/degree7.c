#define OEF_DEGREE 7
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
