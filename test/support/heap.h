/* Counts OpenSSL's allocations, which are also all of the provider's. It can fail them, and show
 * what they hold at their end. */
#ifndef TEST_SUPPORT_HEAP_H
#define TEST_SUPPORT_HEAP_H

#include <stdbool.h>
#include <stddef.h>

struct heap_use {
    long blocks, bytes;
};

/* Call it before anything of OpenSSL. For one thread. */
void heap_watch(void);

struct heap_use heap_in_use(void);

/* If set, it is asked before each allocation, with the place in the source that wants it. */
extern bool (*heap_refuses)(const char *file, int line);

/* If set, it sees each block that is freed or resized, with the place in the source that made it.
 */
extern void (*heap_releases)(const void *block, size_t size, const char *file, int line);

#endif
