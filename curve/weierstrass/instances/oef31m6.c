#define OEF_BITS 31
#define OEF_C 1
#define OEF_DEGREE 6
#define OEF_OMEGA 7
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
