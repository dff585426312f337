/* Euclid's algorithm on (modulus, k), stopped half way, with Lehmer's steps on leading words.
 *
 * Each of two rows keeps remainder = multiplier k. Remainders are never negative; multipliers are
 * in two's complement. No step needs the exact quotient: any that keeps those rules also keeps the
 * multipliers coprime, and each below modulus / (the other row's remainder) in magnitude. */
#include "curve/edwards/lattice.h"

struct row {
    struct number remainder, multiplier;
};

/* The row `plus` times one row, less `minus` times the other. */
struct combination {
    uint64_t plus, minus;
};

static void combine_words(uint64_t *r, const uint64_t *a, const uint64_t *b, struct combination by,
                          size_t words)
{
    int128_t carry = 0;

    for (size_t i = 0; i < words; i++) {
        carry += (int128_t)((uint128_t)a[i] * by.plus) - (int128_t)((uint128_t)b[i] * by.minus);
        r[i] = (uint64_t)carry;
        carry >>= 64;
    }
}

static struct row combine(const struct row *a, const struct row *b, struct combination by,
                          size_t words)
{
    struct row r = {0};

    combine_words(r.remainder.word, a->remainder.word, b->remainder.word, by, words);
    combine_words(r.multiplier.word, a->multiplier.word, b->multiplier.word, by, words);
    return r;
}

/* Takes from the leading word `a` a multiple of `b`, and notes that in its combination. False, with
 * nothing changed, if the bits that were cut off could be more than half of what is left. */
ALWAYS_INLINE bool divide_vartime(uint64_t *a, struct combination *of_a, uint64_t b,
                                  struct combination of_b)
{
    uint64_t quotient = *a / b, rest = *a % b;
    struct combination next = {of_a->plus + quotient * of_b.minus,
                               of_a->minus + quotient * of_b.plus};

    if (rest / 2 < next.minus)
        return false;
    *a = rest;
    *of_a = next;
    return true;
}

/* As many steps as the leading words allow, but none once a remainder has only `goal` bits.
 * False if they allow none. */
static bool take_word_steps_vartime(struct row rows[2], unsigned goal, size_t words)
{
    const unsigned shift = words_length_vartime(rows[0].remainder.word, words) - 62;
    const uint64_t short_max = goal > shift ? (UINT64_C(1) << (goal - shift)) - 1 : 0;
    uint64_t a = words_bits(rows[0].remainder.word, words, shift, 62);
    uint64_t b = words_bits(rows[1].remainder.word, words, shift, 62);
    struct combination of_a = {1, 0}, of_b = {1, 0};

    while (b > short_max && divide_vartime(&a, &of_a, b, of_b))
        if (a <= short_max || !divide_vartime(&b, &of_b, a, of_a))
            break;
    if (of_a.minus == 0)
        return false;
    struct row first = combine(&rows[0], &rows[1], of_a, words);
    rows[1] = combine(&rows[1], &rows[0], of_b, words);
    rows[0] = first;
    return true;
}

/* For a quotient that is huge, or leaves almost nothing: takes off one power of two of it. */
static void take_bit_step_vartime(struct row rows[2], size_t words)
{
    struct row multiple = rows[1];
    unsigned length = words_length_vartime(rows[0].remainder.word, words);

    while (words_length_vartime(multiple.remainder.word, words) + 1 < length)
        multiple = combine(&multiple, &multiple, (struct combination){2, 0}, words);
    rows[0] = combine(&rows[0], &multiple, (struct combination){1, 1}, words);
}

void short_multiple_vartime(struct short_multiple *r, const struct number *k,
                            const struct number *modulus)
{
    const unsigned bits = number_length_vartime(modulus), goal = bits / 2, words = (bits + 63) / 64;
    struct row rows[2] = {{*modulus, {{0}}}, {*k, {{1}}}}; /* the greater remainder first */

    while (words_length_vartime(rows[1].remainder.word, words) > goal) {
        if (!take_word_steps_vartime(rows, goal, words))
            take_bit_step_vartime(rows, words);
        if (words_are_less(rows[0].remainder.word, rows[1].remainder.word, words)) {
            struct row lesser = rows[0];

            rows[0] = rows[1];
            rows[1] = lesser;
        }
    }

    const struct row *odd = &rows[rows[1].multiplier.word[0] & 1];
    *r = (struct short_multiple){odd->multiplier, odd->remainder,
                                 odd->multiplier.word[words - 1] >> 63};
    if (r->negative)
        words_sub(r->multiplier.word, (struct number){0}.word, odd->multiplier.word, words);
}
