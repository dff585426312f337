#define OEF_BITS 31
#define OEF_C 1
#define OEF_DEGREE 7
#define OEF_OMEGA 0x1000001
#define PARTS 6
#include "field/odd/fe_oef.inc"

#include "curve/weierstrass/jacobian.inc"
