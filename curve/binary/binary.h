/* What the engines of characteristic 2 share. docs/binary-engines.md is the map. */
#ifndef CURVE_BINARY_BINARY_H
#define CURVE_BINARY_BINARY_H

#include "curve/engine.h"
#include "field/binary/gf2m.h"

/* Every engine's state begins with the field of the record. */
static inline const struct gf2m *field_of(const struct group *group)
{
    return group->state;
}

extern const struct point_checks binary_point_checks;

#define DECLARE_ENGINES(backend)                                                                   \
    extern const struct engine gls254_##backend, binary3_##backend, binary4_##backend,             \
        binary5_##backend, binary7_##backend, binary9_##backend
DECLARE_ENGINES(x86_64);
DECLARE_ENGINES(avx512);
DECLARE_ENGINES(arm64);
extern const struct engine gls254_portable, binary9_portable;

#endif
