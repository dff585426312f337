/* Any prime or extension field. */
#include "field/odd/fe_any.h"

#include "curve/weierstrass/jacobian.inc"
