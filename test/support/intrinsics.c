#include "test/support/intrinsics.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TABLE real_intrinsics
#define TARGET(features) __attribute__((target(features)))
#include "test/support/intrinsics.inc"
#endif
