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

bool binary_is_in_subgroup_vartime(const struct group *group, const struct point *point);

#endif
