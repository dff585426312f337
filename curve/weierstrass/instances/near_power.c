#define FE_WORDS 4
#define FE_NEAR_POWER
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
