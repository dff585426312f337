/* The products of gf2m.h, compiled once for each backend. */
#include "field/binary/kernel.h"

#include "field/binary/product.h"

ALWAYS_INLINE void mul(struct number *r, const struct number *a, const struct number *b,
                       const struct gf2m *field, size_t words)
{
    lanes x[LIMBS_MAX], y[LIMBS_MAX];

    limbs_from_number(x, a, words);
    limbs_from_number(y, b, words);
    limbs_mul(x, x, y, field, words);
    limbs_to_number(r, x, 0, words);
}

ALWAYS_INLINE void sqr_times(struct number *r, const struct number *a, unsigned count,
                             const struct gf2m *field, size_t words)
{
    lanes x[LIMBS_MAX];

    limbs_from_number(x, a, words);
    while (count-- > 0)
        limbs_sqr(x, x, field, words);
    limbs_to_number(r, x, 0, words);
}

#define DEFINE_KERNEL(name, words)                                                                 \
    static void mul_##name(struct number *r, const struct number *a, const struct number *b,       \
                           const struct gf2m *field)                                               \
    {                                                                                              \
        mul(r, a, b, field, words);                                                                \
    }                                                                                              \
    static void sqr_times_##name(struct number *r, const struct number *a, unsigned count,         \
                                 const struct gf2m *field)                                         \
    {                                                                                              \
        sqr_times(r, a, count, field, words);                                                      \
    }

#ifdef WORDS_AT_RUN_TIME
DEFINE_KERNEL(any, words_of(field))

struct gf2m_kernel FOR_BACKEND(gf2m_kernel)(unsigned words)
{
    (void)words;
    return (struct gf2m_kernel){mul_any, sqr_times_any};
}
#else
DEFINE_KERNEL(3, 3)
DEFINE_KERNEL(4, 4)
DEFINE_KERNEL(5, 5)
DEFINE_KERNEL(7, 7)
DEFINE_KERNEL(9, 9)

struct gf2m_kernel FOR_BACKEND(gf2m_kernel)(unsigned words)
{
    static const struct gf2m_kernel kernels[] = {
        [3] = {mul_3, sqr_times_3}, [4] = {mul_4, sqr_times_4}, [5] = {mul_5, sqr_times_5},
        [7] = {mul_7, sqr_times_7}, [9] = {mul_9, sqr_times_9},
    };

    return kernels[words];
}
#endif
