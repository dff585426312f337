#define OEF_DEGREE 4
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
