#include "curve/binary/binary.h"

#define ENGINES(backend)                                                                           \
    &gls254_##backend, &binary3_##backend, &binary4_##backend, &binary5_##backend,                 \
        &binary7_##backend, &binary9_##backend

const struct engine *const binary_engines[] = {
#ifdef WITH_AVX512
    ENGINES(avx512),
#endif
#if defined(__x86_64__)
    ENGINES(x86_64),
#elif defined(__aarch64__)
    ENGINES(arm64),
#endif
    &gls254_portable, &binary9_portable, NULL,
};
