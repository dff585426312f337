/* Any prime or extension field. */
#include "field/fe_any.h"

#include "curve/weierstrass/jacobian.h"
