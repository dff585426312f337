/* Mohan and Adiga's reduction, as Fernandes uses it: the modulus is 2^n + c or 2^n - c. */
#ifndef CURVE_CLASSIC_MOHAN_ADIGA_H
#define CURVE_CLASSIC_MOHAN_ADIGA_H

#include "curve/classic/integer.h"

struct special_form {
    unsigned n;
    uint64_t c; /* below 2^(n / 2) */
    bool is_plus;
};

/* False if the modulus has no such form. */
bool special_form_init_vartime(struct special_form *form, const struct divisor *m);

/* x has twice the modulus's words. */
void mohan_adiga_reduce_vartime(uint64_t *r, const uint64_t *x, const struct special_form *form,
                                const struct divisor *m);

#endif
