#include "curve/lazy_table.h"

#include "curve/aligned.h"

/* The thread that makes the deciding use builds the table. Others go on without it meanwhile, so
 * nobody waits, and once it stands a use writes no shared memory. */
const void *lazy_table_use(struct lazy_table *table, size_t size,
                           void (*build)(const void *owner, void *memory), const void *owner)
{
    void *memory = atomic_load_explicit(&table->memory, memory_order_acquire);

    if (memory || size == 0 || atomic_fetch_add(&table->uses_without, 1) != USES_BEFORE_TABLE)
        return memory;
    memory = aligned_new_zeroed(size);
    if (!memory) {
        table->uses_without = 0;
        return NULL;
    }
    build(owner, memory);
    atomic_store_explicit(&table->memory, memory, memory_order_release);
    return memory;
}

void lazy_table_free(struct lazy_table *table)
{
    aligned_free(table->memory);
}
