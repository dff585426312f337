#include "curve/classic/mohan_adiga.h"

static bool has_form_vartime(struct special_form *form, const struct divisor *m, bool is_plus)
{
    unsigned n = m->bits - is_plus;
    integer power = {0}, c;

    power[n / 64] = UINT64_C(1) << n % 64;
    words_sub(c, is_plus ? m->value : power, is_plus ? power : m->value, m->words + 1);
    *form = (struct special_form){n, c[0], is_plus};

    unsigned c_bits = words_length_vartime(c, m->words + 1);
    return c_bits <= 64 && 2 * c_bits <= n;
}

bool special_form_init_vartime(struct special_form *form, const struct divisor *m)
{
    return has_form_vartime(form, m, true) || has_form_vartime(form, m, false);
}

/* While x = q 2^n + low with q > 0, replace it by low + qc, or for 2^n + c by low - qc. That may
 * be negative, so x is kept as a sign and a magnitude. */
void mohan_adiga_reduce_vartime(uint64_t *r, const uint64_t *x, const struct special_form *form,
                                const struct divisor *m)
{
    size_t words = 2 * m->words, top = form->n / 64;
    uint64_t low[2 * INTEGER_WORDS], q[2 * INTEGER_WORDS], qc[2 * INTEGER_WORDS + 1];
    bool is_negative = false;

    memcpy(low, x, words * sizeof *x);
    while (words_length_vartime(low, words) > form->n) {
        words_shift_right(q, low + top, form->n % 64, words - top);
        low[top] &= (UINT64_C(1) << form->n % 64) - 1;
        for (size_t i = top + 1; i < words; i++)
            low[i] = 0;
        memset(qc, 0, words * sizeof *qc);
        qc[words - top] = words_add_product(qc, q, form->c, words - top);
        if (form->is_plus)
            is_negative ^= integer_distance_vartime(low, low, qc, words);
        else
            words_add(low, low, qc, words);
    }
    if (integer_compare_vartime(low, m->value, m->words) >= 0)
        words_sub(low, low, m->value, m->words);
    if (is_negative && !words_are_zero(low, m->words))
        words_sub(low, m->value, low, m->words);
    memcpy(r, low, m->words * sizeof *r);
}
