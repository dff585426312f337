#define OEF_BITS 61
#define OEF_C 1
#define OEF_DEGREE 3
#define OEF_OMEGA 5
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
