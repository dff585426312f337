#include "curve/classic/montgomery.h"

bool montgomery_init_vartime(struct montgomery_divisor *m, const uint64_t *value, size_t words)
{
    uint64_t r_squared[2 * INTEGER_WORDS + 1] = {0};

    if (!divisor_init_vartime(&m->divisor, value, words) || value[0] % 2 == 0)
        return false;
    m->negated_inverse = 0 - word_inverse(value[0]);
    r_squared[2 * m->divisor.words] = 1;
    classical_divide_vartime(NULL, m->r_squared, r_squared, 2 * m->divisor.words + 1, &m->divisor);
    return true;
}

/* The last step of both algorithms, for a t of one more word than the modulus. */
static void subtract_once_vartime(uint64_t *r, const uint64_t *t, const struct divisor *m)
{
    if (integer_compare_vartime(t, m->value, m->words + 1) >= 0)
        words_sub(r, t, m->value, m->words);
    else
        memcpy(r, t, m->words * sizeof *r);
}

void montgomery_reduce_vartime(uint64_t *r, const uint64_t *x, size_t x_words,
                               const struct montgomery_divisor *m)
{
    size_t k = m->divisor.words;
    uint64_t t[2 * INTEGER_WORDS + 1];
    uint128_t carry = 0;

    memcpy(t, x, x_words * sizeof *t);
    memset(t + x_words, 0, (2 * k - x_words) * sizeof *t);
    for (size_t i = 0; i < k; i++, carry >>= 64) {
        carry += words_add_product(t + i, m->divisor.value, t[i] * m->negated_inverse, k);
        carry += t[i + k];
        t[i + k] = (uint64_t)carry;
    }
    t[2 * k] = (uint64_t)carry;
    subtract_once_vartime(r, t + k, &m->divisor);
}

/* Coarsely integrated operand scanning: a row of the product, then a row of the reduction. The
 * paper moves T down a word in each round; here its window moves up. */
void cios_vartime(uint64_t *r, const uint64_t *x, const uint64_t *y,
                  const struct montgomery_divisor *m)
{
    size_t s = m->divisor.words;
    uint64_t space[2 * INTEGER_WORDS + 1], *t = space;

    memset(t, 0, (s + 1) * sizeof *t);
    for (size_t i = 0; i < s; i++, t++) {
        uint128_t top = (uint128_t)t[s] + words_add_product(t, x, y[i], s);

        top += words_add_product(t, m->divisor.value, t[0] * m->negated_inverse, s);
        t[s] = (uint64_t)top;
        t[s + 1] = (uint64_t)(top >> 64);
    }
    subtract_once_vartime(r, t, &m->divisor);
}

void montgomery_enter_vartime(uint64_t *r, const uint64_t *x, const struct montgomery_divisor *m)
{
    cios_vartime(r, x, m->r_squared, m);
}

void montgomery_leave_vartime(uint64_t *r, const uint64_t *x, const struct montgomery_divisor *m)
{
    montgomery_reduce_vartime(r, x, m->divisor.words, m);
}

void montgomery_shift_vartime(uint64_t *r, const uint64_t *x, size_t exponent,
                              const struct montgomery_divisor *m)
{
    integer power = {0};

    power[exponent / 64] = UINT64_C(1) << exponent % 64;
    cios_vartime(r, x, power, m);
}

void montgomery_power_vartime(uint64_t *r, const uint64_t *x, const uint64_t *e, size_t e_words,
                              const struct montgomery_divisor *m)
{
    integer base, t;

    montgomery_enter_vartime(base, x, m);
    montgomery_leave_vartime(t, m->r_squared, m);
    for (size_t i = words_length_vartime(e, e_words); i-- > 0;) {
        cios_vartime(t, t, t, m);
        if (words_bits(e, e_words, i, 1))
            cios_vartime(t, t, base, m);
    }
    montgomery_leave_vartime(r, t, m);
}
