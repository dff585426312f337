/* The subgroup test of every engine of characteristic 2. */
#ifndef CURVE_BINARY_SUBGROUP_H
#define CURVE_BINARY_SUBGROUP_H

#include "curve/engine.h"

bool binary_is_in_subgroup_vartime(const struct group *group, const struct point *point);

#endif
