/* Bytes that somebody else owns. */
#ifndef PROVIDER_CORE_BYTES_H
#define PROVIDER_CORE_BYTES_H

#include <stddef.h>
#include <stdint.h>

struct bytes {
    const uint8_t *data; /* NULL for a value that is absent */
    size_t size;
};

/* A big-endian number without its leading zeros, but for the last. */
static inline struct bytes bytes_trimmed_vartime(struct bytes number)
{
    for (; number.size > 1 && *number.data == 0; number.size--)
        number.data++;
    return number;
}

#endif
