#define FE_WORDS 8
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
