/* The x86-64 intrinsics: the compiler's, or in an emulated build the same few in plain C. */
#ifndef FIELD_INTRINSICS_H
#define FIELD_INTRINSICS_H

#ifdef EMULATE
#include "field/emulated/intrinsics.h"
#else
#include <immintrin.h>
#endif

#endif
