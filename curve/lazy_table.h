/* A table of multiples of G that is built only once it pays. Any number of threads may share one.
 */
#ifndef CURVE_LAZY_TABLE_H
#define CURVE_LAZY_TABLE_H

#include <stdatomic.h>
#include <stddef.h>

#define TABLE_BYTES_MAX ((size_t)256 * 1024)
#define USES_BEFORE_TABLE 16

/* Starts as all zeros. */
struct lazy_table {
    _Atomic(void *) memory;
    atomic_uint uses_without;
};

/* Counts a use, and returns the table, aligned to 64 bytes, or NULL while there is none. `build`
 * gets `size` zeroed bytes to fill. If memory runs out, the count starts again. */
const void *lazy_table_use(struct lazy_table *table, size_t size,
                           void (*build)(const void *owner, void *memory), const void *owner);

void lazy_table_free(struct lazy_table *table);

#endif
