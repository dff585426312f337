#define FE_WORDS 5
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
