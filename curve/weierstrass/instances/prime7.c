#define FE_WORDS 7
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
