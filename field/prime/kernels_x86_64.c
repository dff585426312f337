#define KERNELS montgomery_kernels_x86_64
#include "field/prime/kernels.h"
