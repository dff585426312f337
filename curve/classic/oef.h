/* Bailey's methods for GF(p^m), for a field made by classic_oef_vartime(). */
#ifndef CURVE_CLASSIC_OEF_H
#define CURVE_CLASSIC_OEF_H

#include "curve/classic/field.h"

/* Section 4.2. For m = 3 and m = 6, the field's `mul` is that of 6.1 and 6.2 instead. */
field_operation oef_schoolbook_vartime;

/* Algorithm 5. */
field_inversion oef_itoh_tsujii_vartime;

/* GF(p), on words below p. */
static inline uint64_t subfield_sub_vartime(uint64_t a, uint64_t b, const struct classic_field *f)
{
    return a - b + (a < b ? f->p.divisor.value[0] : 0);
}

static inline uint64_t subfield_add_vartime(uint64_t a, uint64_t b, const struct classic_field *f)
{
    return subfield_sub_vartime(a, f->p.divisor.value[0] - b, f);
}

uint64_t subfield_mul_vartime(uint64_t a, uint64_t b, const struct classic_field *f);

/* `a` is not 0. */
uint64_t subfield_invert_vartime(uint64_t a, const struct classic_field *f);

/* r = factor * a, for a factor in GF(p). */
void oef_scale_vartime(union element *r, const union element *a, uint64_t factor,
                       const struct classic_field *f);

#endif
