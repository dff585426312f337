/* The products of gf2m.h in GF(2^254), compiled once for each backend. */
#include "field/binary/element254.h"
#include "field/binary/kernel.h"

static void mul(struct number *r, const struct number *a, const struct number *b,
                const struct gf2m *field)
{
    fe_to_number(field, r, fe_mul(field, fe_from_number(a), fe_from_number(b)), 0);
}

static void sqr_times(struct number *r, const struct number *a, unsigned count,
                      const struct gf2m *field)
{
    fe x = fe_from_number(a);

    while (count-- > 0)
        x = fe_sqr(field, x);
    fe_to_number(field, r, x, 0);
}

const struct gf2m_kernel FOR_BACKEND(gf2m_kernel_254) = {mul, sqr_times};
