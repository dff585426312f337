#define KERNELS montgomery_kernels_portable
#include "field/prime/kernels.h"
