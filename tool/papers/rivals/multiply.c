#include "tool/papers/rivals/rivals.h"

/* The addition-subtraction chain of the non-adjacent form. */
void add_and_subtract_vartime(struct classic_point *r, const struct number *k,
                              const struct classic_point *p, const struct classic_curve *c)
{
    int8_t digits[NUMBER_BITS + 1];

    r->is_identity = true;
    for (size_t i = canonical_recode_vartime(digits, k->word, NUMBER_WORDS); i-- > 0;) {
        c->law->twice(r, r, c);
        add_signed_vartime(r, digits[i], p, c);
    }
}

/* Throughout, y - x = p. It shows the scalar's length, and the law's special cases. */
void montgomery_ladder_vartime(struct classic_point *x, const struct number *k,
                               const struct classic_point *p, const struct classic_curve *c)
{
    struct classic_point y = *p;

    x->is_identity = true;
    for (size_t i = number_length_vartime(k); i-- > 0;) {
        if (number_bit(k, i)) {
            c->law->add(x, x, &y, c);
            c->law->twice(&y, &y, c);
        } else {
            c->law->add(&y, x, &y, c);
            c->law->twice(x, x, c);
        }
    }
}
