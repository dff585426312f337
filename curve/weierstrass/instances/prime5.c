#define ENGINE ENGINE_NAME(prime5)
#define FE_WORDS 5
#include "field/prime/fe.h"

#include "curve/weierstrass/jacobian.h"
