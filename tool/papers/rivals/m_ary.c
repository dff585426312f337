#include "tool/papers/rivals/rivals.h"

static void tabulate_vartime(integer *table, const uint64_t *a, unsigned digit_bits,
                             const struct montgomery_divisor *m)
{
    montgomery_leave_vartime(table[0], m->r_squared, m);
    montgomery_enter_vartime(table[1], a, m);
    for (size_t d = 2; d < (size_t)1 << digit_bits; d++)
        cios_vartime(table[d], table[d - 1], table[1], m);
}

void m_ary_precompute_vartime(struct digit_powers *powers, const uint64_t *a, unsigned digit_bits,
                              const struct montgomery_divisor *m)
{
    powers->digit_bits = digit_bits;
    tabulate_vartime(powers->positive, a, digit_bits, m);
}

bool recoded_precompute_vartime(struct digit_powers *powers, const uint64_t *a, unsigned digit_bits,
                                const struct montgomery_divisor *m)
{
    integer inverse;

    if (!savas_koc_invert_vartime(inverse, a, m))
        return false;
    m_ary_precompute_vartime(powers, a, digit_bits, m);
    tabulate_vartime(powers->negative, inverse, digit_bits, m);
    return true;
}

/* Steps 3 and 4: c = c^m a^digit. */
static void take_digit_vartime(uint64_t *c, int digit, const struct digit_powers *powers,
                               const struct montgomery_divisor *m)
{
    for (unsigned i = 0; i < powers->digit_bits; i++)
        cios_vartime(c, c, c, m);
    if (digit != 0)
        cios_vartime(c, c, digit > 0 ? powers->positive[digit] : powers->negative[-digit], m);
}

void m_ary_power_vartime(uint64_t *r, const struct digit_powers *powers, const uint64_t *e,
                         size_t e_words, const struct montgomery_divisor *m)
{
    unsigned width = powers->digit_bits;
    integer c;

    memcpy(c, powers->positive[0], sizeof c);
    for (size_t i = (words_length_vartime(e, e_words) + width - 1) / width; i-- > 0;)
        take_digit_vartime(c, (int)words_bits(e, e_words, i * width, width), powers, m);
    montgomery_leave_vartime(r, c, m);
}

void recoded_power_vartime(uint64_t *r, const struct digit_powers *powers, const uint64_t *e,
                           size_t e_words, const struct montgomery_divisor *m)
{
    unsigned width = powers->digit_bits;
    int8_t digits[64 * INTEGER_WORDS + DIGIT_BITS_MAX] = {0};
    integer c;

    memcpy(c, powers->positive[0], sizeof c);
    for (size_t i = (canonical_recode_vartime(digits, e, e_words) + width - 1) / width; i-- > 0;)
        take_digit_vartime(c, signed_digits_value_vartime(digits + i * width, width), powers, m);
    montgomery_leave_vartime(r, c, m);
}
