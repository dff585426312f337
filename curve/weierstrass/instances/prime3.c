#define FE_WORDS 3
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
