#include "field/backend.h"

#include <string.h>

#define ROW(constant, name, features) {name, features},
static const struct {
    const char *name;
    unsigned features;
} backends[] = {BACKENDS(ROW)};

const char *backend_name(enum backend backend)
{
    return backends[backend].name;
}

unsigned backend_features(enum backend backend)
{
    return backends[backend].features;
}

bool backend_includes(enum backend backend, enum backend lower)
{
    return lower <= backend && (backend_features(lower) & ~backend_features(backend)) == 0;
}

enum backend backend_best(void)
{
    enum backend best = BACKEND_CLASSIC - 1;

    while (!cpu_supports(best))
        best--;
    return best;
}

bool backend_from_name(enum backend *backend, const char *ceiling)
{
    if (strcmp(ceiling, "auto") == 0) {
        *backend = backend_best();
        return true;
    }
    for (enum backend named = 0; named < BACKEND_COUNT; named++) {
        if (strcmp(ceiling, backend_name(named)) == 0) {
            *backend = named;
            while (!backend_includes(named, *backend) || !cpu_supports(*backend))
                --*backend;
            return true;
        }
    }
    return false;
}
