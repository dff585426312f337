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

/* A lookup under way, among entries of a constant `size`. It runs on the vector units, so one that
 * is read a little at a time costs almost nothing between pieces of integer arithmetic. */
struct ct_lookup {
    lookup_span sum[LOOKUP_BYTES_MAX / sizeof(lookup_span)], distance;
};

/* A blend is one operation on AMD's CPUs, where it makes a signature's sum 5% quicker (Zen 3).
 * With AVX-512, the plain form is a single VPTERNLOG. */
ALWAYS_INLINE void lookup_take_if(lookup_span *sum, const lookup_span *span, lookup_span mask)
{
#if defined(__AVX2__) && !defined(__AVX512F__) && !defined(CT_CHECK_MSAN)
    __asm__("vblendvps %2, %1, %0, %0" : "+x"(*sum) : "m"(*span), "x"(mask));
#else
    *sum |= mask & *span;
#endif
}

/* Reads the next `count` entries, a small constant. */
ALWAYS_INLINE void ct_lookup_read(struct ct_lookup *lookup, const void *entries, size_t size,
                                  size_t count)
{
    const lookup_span *entry = entries;

    UNROLL
    for (size_t done = 0; done < count; done++, entry += size / sizeof *entry) {
        lookup_span mask = (lookup_span)(lookup->distance == 0);

        ct_hide_vector(mask);
        UNROLL
        for (size_t i = 0; i < size / sizeof(lookup_span); i++)
            lookup_take_if(&lookup->sum[i], &entry[i], mask);
        lookup->distance -= 1;
    }
#if defined(__AVX2__) && !defined(CT_CHECK_MSAN) /* or the compiler would gather the pieces */
    UNROLL
    for (size_t i = 0; i < size / sizeof(lookup_span); i++)
        __asm__ volatile("" : "+x"(lookup->sum[i]), "+x"(lookup->distance));
#endif
}

/* Index 0 is `zeroth`, and the entries that are read later count on from it. */
ALWAYS_INLINE void ct_lookup_start(struct ct_lookup *lookup, const void *zeroth, size_t size,
                                   uint64_t index)
{
    lookup->distance = (lookup_span){0} + (uint32_t)index;
    UNROLL
    for (size_t i = 0; i < size / sizeof(lookup_span); i++)
        lookup->sum[i] = (lookup_span){0};
    ct_lookup_read(lookup, zeroth, size, 1);
}

ALWAYS_INLINE void ct_lookup_finish(void *r, const struct ct_lookup *lookup, size_t size)
{
    UNROLL
    for (size_t i = 0; i < size / sizeof(lookup_span); i++)
        ((lookup_span *)r)[i] = lookup->sum[i];
}

/* All at once. */
ALWAYS_INLINE void ct_lookup(void *r, const void *zeroth, const void *entries, size_t size,
                             size_t count, uint64_t index)
{
    struct ct_lookup lookup;

    ct_lookup_start(&lookup, zeroth, size, index);
    for (size_t i = 0; i < count; i++)
        ct_lookup_read(&lookup, (const uint8_t *)entries + i * size, size, 1);
    ct_lookup_finish(r, &lookup, size);
}

#endif
