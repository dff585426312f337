#define FE_WORDS 9
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
