/* Reductions that trade the division for something precomputed. Both take an x of twice the
 * modulus's words. */
#ifndef CURVE_CLASSIC_REDUCTION_H
#define CURVE_CLASSIC_REDUCTION_H

#include "curve/classic/integer.h"

/* Kuliyev 5.4.3. */
struct barrett {
    uint64_t mu[INTEGER_WORDS + 2]; /* floor(b^2k / M) */
};

void barrett_init_vartime(struct barrett *barrett, const struct divisor *m);
void barrett_reduce_vartime(uint64_t *r, const uint64_t *x, const struct barrett *barrett,
                            const struct divisor *m);

/* Mohan and Adiga's reduction, as Fernandes uses it: the modulus is 2^n + c or 2^n - c. */
struct special_form {
    unsigned n;
    uint64_t c; /* below 2^(n / 2) */
    bool is_plus;
};

/* False if the modulus has no such form. */
bool special_form_init_vartime(struct special_form *form, const struct divisor *m);
void mohan_adiga_reduce_vartime(uint64_t *r, const uint64_t *x, const struct special_form *form,
                                const struct divisor *m);

#endif
