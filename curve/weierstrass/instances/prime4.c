#define FE_WORDS 4
#define PARTS 2
#include "field/odd/fe_prime.inc"

#include "curve/weierstrass/jacobian.inc"
