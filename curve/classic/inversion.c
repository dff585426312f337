#include "curve/classic/inversion.h"

/* Throughout, t1 a = u and t2 a = v. */
bool binary_euclid_invert_vartime(uint64_t *r, const uint64_t *a,
                                  const struct montgomery_divisor *m)
{
    const struct divisor *p = &m->divisor;
    size_t words = p->words;
    integer u, v, t1 = {1}, t2 = {0};

    memcpy(u, a, words * sizeof *a);
    memcpy(v, p->value, sizeof v);
    while (!words_are_zero(u, words)) {
        for (; u[0] % 2 == 0; words_shift_right(u, u, 1, words))
            modular_halve_vartime(t1, t1, p);
        for (; v[0] % 2 == 0; words_shift_right(v, v, 1, words))
            modular_halve_vartime(t2, t2, p);
        if (integer_compare_vartime(u, v, words) >= 0) {
            words_sub(u, u, v, words);
            modular_sub_vartime(t1, t1, t2, p);
        } else {
            words_sub(v, v, u, words);
            modular_sub_vartime(t2, t2, t1, p);
        }
    }
    memcpy(r, t2, words * sizeof *r);
    return integer_is_word_vartime(v, 1, words);
}

static void halve_and_double_vartime(uint64_t *halved, uint64_t *doubled, size_t words)
{
    words_shift_right(halved, halved, 1, words);
    integer_shift_left_vartime(doubled, doubled, 1, words + 1);
}

/* Throughout, us + vr = p, so that r and s stay below 2p. */
size_t kaliski_phase_1_vartime(uint64_t *result, const uint64_t *a, const struct divisor *m)
{
    size_t words = m->words, k = 0;
    integer u, v, r = {0}, s = {1};

    memcpy(u, m->value, sizeof u);
    memcpy(v, a, words * sizeof *a);
    for (; !words_are_zero(v, words); k++) {
        if (u[0] % 2 == 0) {
            halve_and_double_vartime(u, s, words);
        } else if (v[0] % 2 == 0) {
            halve_and_double_vartime(v, r, words);
        } else if (integer_compare_vartime(u, v, words) > 0) {
            words_sub(u, u, v, words);
            words_add(r, r, s, words + 1);
            halve_and_double_vartime(u, s, words);
        } else {
            words_sub(v, v, u, words);
            words_add(s, s, r, words + 1);
            halve_and_double_vartime(v, r, words);
        }
    }
    if (integer_compare_vartime(r, m->value, words + 1) >= 0)
        words_sub(r, r, m->value, words);
    words_sub(result, m->value, r, words);
    return integer_is_word_vartime(u, 1, words) ? k : 0;
}

void divide_by_power_of_2_vartime(uint64_t *r, size_t k, const struct montgomery_divisor *m)
{
    size_t radix_bits = 64 * m->divisor.words;

    if (k > radix_bits) {
        montgomery_leave_vartime(r, r, m);
        k -= radix_bits;
    }
    if (k > 0)
        montgomery_shift_vartime(r, r, radix_bits - k, m);
}

/* Kuliyev's "classical inverse". */
bool savas_koc_invert_vartime(uint64_t *r, const uint64_t *a, const struct montgomery_divisor *m)
{
    size_t k = kaliski_phase_1_vartime(r, a, &m->divisor);

    divide_by_power_of_2_vartime(r, k, m);
    return k != 0;
}
