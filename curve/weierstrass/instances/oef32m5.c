#define OEF_BITS 32
#define OEF_C 5
#define OEF_DEGREE 5
#define OEF_OMEGA 2
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
