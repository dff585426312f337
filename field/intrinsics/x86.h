/* The x86-64 intrinsics: the compiler's, or in an emulated build the same few in plain C. */
#ifndef FIELD_INTRINSICS_X86_H
#define FIELD_INTRINSICS_X86_H

#ifdef EMULATE
#include "field/intrinsics/emulated.h"
#else
#include <immintrin.h>
#endif

#endif
