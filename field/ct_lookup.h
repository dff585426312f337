/* Reading a table of plain structures at a secret index. */
#ifndef FIELD_CT_LOOKUP_H
#define FIELD_CT_LOOKUP_H

#include "field/ct.h"

/* What one instruction reads. Entries are aligned to LOOKUP_ALIGNMENT, so they hold whole ones. */
#ifdef __AVX2__
#define LOOKUP_ALIGNMENT 32
#else
#define LOOKUP_ALIGNMENT 16
#endif
typedef uint32_t lookup_span __attribute__((vector_size(LOOKUP_ALIGNMENT), may_alias));

#define LOOKUP_BYTES_MAX 288

/* Copies `size` bytes: `zeroth` if the index is 0, or else entry index - 1. All are read. */
ALWAYS_INLINE void ct_lookup(void *r, const void *zeroth, const void *entries, size_t size,
                             unsigned count, uint64_t index)
{
    const size_t spans = size / sizeof(lookup_span);
    const lookup_span *entry = entries;
    lookup_span sum[LOOKUP_BYTES_MAX / sizeof(lookup_span)];
    lookup_span left = (lookup_span){0} + (uint32_t)index, mask = (lookup_span)(left == 0);

    ct_hide_vector(mask);
    UNROLL
    for (size_t i = 0; i < spans; i++)
        sum[i] = mask & ((const lookup_span *)zeroth)[i];
    for (; count > 0; count--, entry += spans) {
        left -= 1;
        mask = (lookup_span)(left == 0);
        ct_hide_vector(mask);
        UNROLL
        for (size_t i = 0; i < spans; i++)
            sum[i] |= mask & entry[i];
    }
    UNROLL
    for (size_t i = 0; i < spans; i++)
        ((lookup_span *)r)[i] = sum[i];
}

#endif
