#define OEF_BITS 61
#define OEF_C 1
#define OEF_DEGREE 5
#define OEF_OMEGA 3
#include "field/oef/fe.h"

#include "curve/weierstrass/jacobian.h"
