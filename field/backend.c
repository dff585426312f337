#include "field/backend.h"

#include <string.h>

static const char *const names[BACKEND_COUNT] = {
    [BACKEND_PORTABLE] = "portable",       [BACKEND_X86_64] = "x86-64",
    [BACKEND_AVX512] = "avx512",           [BACKEND_ARM64] = "arm64",
    [BACKEND_CLASSIC] = "classic-vartime",
};

const char *backend_name(enum backend backend)
{
    return names[backend];
}

enum backend backend_below(enum backend backend)
{
    return backend == BACKEND_AVX512 ? BACKEND_X86_64 : BACKEND_PORTABLE;
}

bool backend_includes(enum backend backend, enum backend lower)
{
    while (backend != lower && backend != BACKEND_PORTABLE)
        backend = backend_below(backend);
    return backend == lower;
}

static enum backend best_up_to(enum backend ceiling)
{
    while (!cpu_supports(ceiling))
        ceiling = backend_below(ceiling);
    return ceiling;
}

enum backend backend_best(void)
{
    return best_up_to(cpu_supports(BACKEND_ARM64) ? BACKEND_ARM64 : BACKEND_AVX512);
}

bool backend_from_name(enum backend *backend, const char *ceiling)
{
    if (strcmp(ceiling, "auto") == 0) {
        *backend = backend_best();
        return true;
    }
    for (enum backend named = 0; named < BACKEND_COUNT; named++) {
        if (strcmp(ceiling, names[named]) == 0) {
            *backend = best_up_to(named);
            return true;
        }
    }
    return false;
}
