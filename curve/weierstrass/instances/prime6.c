#define FE_WORDS 6
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
