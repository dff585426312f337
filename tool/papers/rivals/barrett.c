#include "tool/papers/rivals/rivals.h"

void barrett_init_vartime(struct barrett *barrett, const struct divisor *m)
{
    uint64_t power[2 * INTEGER_WORDS + 1] = {0};
    integer remainder;

    power[2 * m->words] = 1;
    classical_divide_vartime(barrett->mu, remainder, power, 2 * m->words + 1, m);
}

/* The estimate of the quotient is at most 2 too small, so the rest fits in k + 1 words. */
void barrett_reduce_vartime(uint64_t *r, const uint64_t *x, const struct barrett *barrett,
                            const struct divisor *m)
{
    size_t k = m->words;
    uint64_t estimate[2 * INTEGER_WORDS + 3], multiple[2 * INTEGER_WORDS + 1];
    integer rest;

    words_mul(estimate, barrett->mu, k + 2, x + k - 1, k + 1);
    words_mul(multiple, estimate + k + 1, k + 1, m->value, k);
    words_sub(rest, x, multiple, k + 1);
    while (integer_compare_vartime(rest, m->value, k + 1) >= 0)
        words_sub(rest, rest, m->value, k + 1);
    memcpy(r, rest, k * sizeof *r);
}
