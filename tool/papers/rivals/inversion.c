#include "tool/papers/rivals/rivals.h"

/* The multipliers x1 and x2 alternate in sign, so their magnitudes add. The other pair of
 * multipliers, which an inverse does not need, is left out. */
bool euclid_invert_vartime(uint64_t *r, const uint64_t *a, const struct montgomery_divisor *m)
{
    size_t words = m->divisor.words, v_words = words;
    uint64_t x[2 * INTEGER_WORDS];
    integer v, q, x1 = {1}, x2 = {0}, remainder;
    struct divisor u;
    bool x1_is_negative = false;

    memcpy(v, m->divisor.value, sizeof v);
    for (bool more = divisor_init_vartime(&u, a, words); more; x1_is_negative ^= true) {
        classical_divide_vartime(q, remainder, v, v_words, &u);
        words_mul(x, x1, words, q, v_words - u.words + 1);
        words_add(x, x, x2, words);
        memcpy(x2, x1, words * sizeof *x);
        memcpy(x1, x, words * sizeof *x);
        v_words = u.words;
        memcpy(v, u.value, v_words * sizeof *v);
        more = divisor_init_vartime(&u, remainder, v_words);
    }
    if (x1_is_negative)
        words_sub(x1, m->divisor.value, x1, words);
    memcpy(r, x1, words * sizeof *r);
    return u.bits == 1;
}

bool kaliski_montgomery_invert_vartime(uint64_t *r, const uint64_t *a,
                                       const struct montgomery_divisor *m)
{
    size_t k = kaliski_phase_1_vartime(r, a, &m->divisor);

    for (size_t i = m->divisor.bits; i < k; i++)
        modular_halve_vartime(r, r, &m->divisor);
    return k != 0;
}

/* Kuliyev's "modified Montgomery inverse". */
bool savas_koc_montgomery_invert_vartime(uint64_t *r, const uint64_t *a,
                                         const struct montgomery_divisor *m)
{
    size_t radix_bits = 64 * m->divisor.words, k = kaliski_phase_1_vartime(r, a, &m->divisor);

    if (k == 0)
        return false;
    if (k <= radix_bits) {
        montgomery_enter_vartime(r, r, m);
        k += radix_bits;
    }
    montgomery_shift_vartime(r, r, 2 * radix_bits - k, m);
    return true;
}

/* Schroeppel's loop with a subtraction for the XOR. Throughout, Ba = 2^k F and Ca = 2^k G. B and C
 * have opposite signs, and their magnitudes keep BG + CF equal to the modulus. */
bool almost_invert_integer_vartime(uint64_t *r, const uint64_t *a,
                                   const struct montgomery_divisor *m)
{
    struct {
        integer value, multiplier;
    } rows[2] = {{.multiplier = {1}}}, *f = &rows[0], *g = &rows[1], *spare;
    size_t words = m->divisor.words, k = 0;

    memcpy(f->value, a, words * sizeof *a);
    memcpy(g->value, m->divisor.value, sizeof g->value);
    for (;;) {
        if (words_are_zero(f->value, words))
            return false;
        while (f->value[0] % 2 == 0) {
            unsigned zeros = f->value[0] ? (unsigned)__builtin_ctzll(f->value[0]) : 63;

            words_shift_right(f->value, f->value, zeros, words);
            integer_shift_left_vartime(g->multiplier, g->multiplier, zeros, words);
            k += zeros;
        }
        if (integer_is_word_vartime(f->value, 1, words))
            break;
        if (integer_compare_vartime(f->value, g->value, words) < 0)
            spare = f, f = g, g = spare;
        words_sub(f->value, f->value, g->value, words);
        words_add(f->multiplier, f->multiplier, g->multiplier, words);
    }
    if (f == &rows[1])
        words_sub(f->multiplier, m->divisor.value, f->multiplier, words);
    memcpy(r, f->multiplier, words * sizeof *r);
    divide_by_power_of_2_vartime(r, k, m);
    return true;
}
