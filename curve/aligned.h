/* Memory from OpenSSL's allocator, aligned for the widest vectors. */
#ifndef CURVE_ALIGNED_H
#define CURVE_ALIGNED_H

#include <stdint.h>

#include <openssl/crypto.h>

#define ALIGNMENT 64

/* The byte before the result holds the distance to the block. */
static inline void *aligned_within(uint8_t *block)
{
    if (!block)
        return NULL;
    uint8_t distance = ALIGNMENT - (uintptr_t)block % ALIGNMENT;
    block[distance - 1] = distance;
    return block + distance;
}

/* NULL if memory runs out. These are macros so that the allocator is told their caller's line. */
#define aligned_new(size) aligned_within(OPENSSL_malloc((size) + ALIGNMENT))
#define aligned_new_zeroed(size) aligned_within(OPENSSL_zalloc((size) + ALIGNMENT))

static inline void aligned_free(void *memory)
{
    uint8_t *bytes = memory;

    if (bytes)
        OPENSSL_free(bytes - bytes[-1]);
}

#endif
