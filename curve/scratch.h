/* Memory for the tables of one scalar multiplication, which would not fit a small stack. */
#ifndef CURVE_SCRATCH_H
#define CURVE_SCRATCH_H

#include <stddef.h>

struct group;

/* The engine's `scratch_bytes`, aligned to 64 and not cleared. They are never wiped, so they may
 * hold multiples of a public point and nothing that depends on a secret.
 *
 * This cannot fail. Each caller gets a block of its own from the heap, and only when the heap has
 * none do callers take turns with the group's reserve. So release one block before taking another.
 * A child forked during such a turn would wait for ever, if its heap too had none.
 */
void *scratch_take(const struct group *group);
void scratch_release(const struct group *group, void *scratch);

/* For group.c. NULL if memory runs out. */
struct scratch_reserve *scratch_reserve_new(size_t size);
void scratch_reserve_free(struct scratch_reserve *reserve);

#endif
