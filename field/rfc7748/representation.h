/* How this backend holds the fields of RFC 7748. One element is in full words with MULX and ADX,
 * and otherwise in limbs with spare bits. With IFMA there are also four at once, in lanes. */
#ifndef FIELD_RFC7748_REPRESENTATION_H
#define FIELD_RFC7748_REPRESENTATION_H

#include <assert.h>

#include "field/prime/modulus.h"

/* Words are all assembly, which is neither emulated nor seen through by MemorySanitizer. */
#if !defined(COMPILED_FOR_portable) && !defined(EMULATE) && !defined(CT_CHECK_MSAN)
#define IN_WORDS
#endif

#ifdef COMPILED_FOR_avx512
#define IN_LANES
#endif

#endif
