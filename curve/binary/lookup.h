/* Reading a table at a secret index. */
#ifndef CURVE_BINARY_LOOKUP_H
#define CURVE_BINARY_LOOKUP_H

#include "curve/binary/formulas.h"

/* Sets `size` bytes to those of the entry whose number, counting from `first`, is the lane's
 * `index`, or to zero if there is none. Entries are made of `lanes`, and all are read. */
ALWAYS_INLINE void table_read(void *r, const void *table, size_t size, lanes index, unsigned first,
                              unsigned count)
{
    const size_t limbs = size / sizeof(lanes);
    const lanes *entry = table;
    lanes sum[4 * LIMBS], number = lanes_fill(first);

    UNROLL
    for (size_t i = 0; i < limbs; i++)
        sum[i] = lanes_zero();
    for (; count > 0; count--, entry += limbs, number += 1) {
        lanes mask = lanes_opaque((lanes)(index == number));

        UNROLL
        for (size_t i = 0; i < limbs; i++)
            sum[i] |= mask & entry[i];
    }
    UNROLL
    for (size_t i = 0; i < limbs; i++)
        ((lanes *)r)[i] = sum[i];
}

#endif
