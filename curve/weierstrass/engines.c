/* The instances that CMakeLists.txt compiles, best first. Those in lanes are named for their
 * limbs and lanes. */
#include "curve/weierstrass/weierstrass.h"

/* clang-format off */
#define BUILT_IN_OEFS(F, backend)                                                                  \
    F(oef32m5, backend) F(oef61m3, backend) F(oef31m6, backend) F(oef31m7, backend)                \
    F(oef51m5, backend) F(oef61m5, backend)

#ifdef WITH_AVX512
#define PRIMES_IN_LANES(F)                                                                         \
    F(prime_4x8, BACKEND_AVX512)                                                                   \
    F(mersenne_5x8, BACKEND_AVX512)                                                                \
    F(prime_5x8, BACKEND_AVX512)                                                                   \
    F(prime_6x8, BACKEND_AVX512)                                                                   \
    F(prime_7x8, BACKEND_AVX512)                                                                   \
    F(mersenne_8x4, BACKEND_AVX512) F(mersenne_8x8, BACKEND_AVX512)                                \
    F(prime_8x4, BACKEND_AVX512) F(prime_8x8, BACKEND_AVX512)                                      \
    F(prime_9x8, BACKEND_AVX512)                                                                   \
    F(prime_10x4, BACKEND_AVX512) F(prime_10x8, BACKEND_AVX512)                                    \
    F(mersenne_11x4, BACKEND_AVX512)                                                               \
    F(prime_11x8, BACKEND_AVX512)                                                                  \
    F(prime_12x8, BACKEND_AVX512)
#define OEFS_IN_LANES(F)                                                                           \
    F(oef_3x8, BACKEND_AVX512) F(oef_4x8, BACKEND_AVX512)                                          \
    F(oef_5x8, BACKEND_AVX512) F(oef_6x8, BACKEND_AVX512)                                          \
    F(oef_7x8, BACKEND_AVX512)
#else
#define PRIMES_IN_LANES(F)
#define OEFS_IN_LANES(F)
#endif

#ifdef __x86_64__
#define X86_PRIME_ENGINES(F)                                                                       \
    F(near_power, BACKEND_X86_64)                                                                  \
    F(prime2, BACKEND_X86_64) F(prime3, BACKEND_X86_64) F(prime4, BACKEND_X86_64)                  \
    F(prime5, BACKEND_X86_64) F(prime6, BACKEND_X86_64) F(prime7, BACKEND_X86_64)                  \
    F(prime8, BACKEND_X86_64) F(prime9, BACKEND_X86_64)
#define X86_OEF_ENGINES(F)                                                                         \
    BUILT_IN_OEFS(F, BACKEND_X86_64)                                                               \
    F(degree2, BACKEND_X86_64) F(degree3, BACKEND_X86_64) F(degree4, BACKEND_X86_64)               \
    F(degree5, BACKEND_X86_64) F(degree6, BACKEND_X86_64) F(degree7, BACKEND_X86_64)
#else
#define X86_PRIME_ENGINES(F)
#define X86_OEF_ENGINES(F)
#endif

#define PRIME_ENGINES(F) PRIMES_IN_LANES(F) X86_PRIME_ENGINES(F) F(prime4, BACKEND_PORTABLE)
#define OEF_ENGINES(F) OEFS_IN_LANES(F) X86_OEF_ENGINES(F) BUILT_IN_OEFS(F, BACKEND_PORTABLE)
#define LAST_RESORT(F) F(any, BACKEND_PORTABLE)

#define DECLARE(instance, backend) extern const struct engine ENGINE_NAME_FOR(instance, backend);
#define LIST(instance, backend) &ENGINE_NAME_FOR(instance, backend),

PRIME_ENGINES(DECLARE) OEF_ENGINES(DECLARE) LAST_RESORT(DECLARE)

const struct engine *const prime_engines[] = {PRIME_ENGINES(LIST) LAST_RESORT(LIST) NULL};
const struct engine *const oef_engines[] = {OEF_ENGINES(LIST) LAST_RESORT(LIST) NULL};
/* clang-format on */
