/* Any prime or extension field. */
#define ENGINE ENGINE_NAME(any)
#include "field/fe_any.h"

#include "curve/weierstrass/jacobian.h"
