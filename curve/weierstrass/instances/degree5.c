#define OEF_DEGREE 5
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
