#include "field/prime/wide.h"

#define WINDOW 4

static uint64_t add_product(uint64_t *r, const uint64_t *a, uint64_t factor, size_t words)
{
    return words_add_product(r, a, factor, words);
}

/* Each product a[i] a[j] with i < j once, all of them doubled, and then the squares. */
static void square(uint64_t *r, const uint64_t *a, size_t words)
{
    uint64_t squares[2 * WIDE_WORDS];

    for (size_t i = 0; i < words; i++) {
        uint128_t diagonal = (uint128_t)a[i] * a[i];

        squares[2 * i] = (uint64_t)diagonal;
        squares[2 * i + 1] = (uint64_t)(diagonal >> 64);
        r[words + i] = words_add_product(r + 2 * i + 1, a + i + 1, a[i], words - 1 - i);
    }
    words_add(r, r, r, 2 * words);
    words_add(r, r, squares, 2 * words);
}

const struct wide_kernel wide_kernel_portable = {add_product, square};
#ifdef EMULATE
const struct wide_kernel wide_kernel_x86_64 = {add_product, square};
#endif

/* r = a + b, for a sum below twice the modulus. Overwrites b, which is not r. */
static void add(uint64_t *r, const uint64_t *a, uint64_t *b, const struct wide_modulus *m)
{
    uint64_t carry = words_add(b, a, b, m->words);
    uint64_t borrow = words_sub(r, b, m->value, m->words);

    words_move_if(r, b, ct_mask(borrow & ~carry), m->words);
}

/* r = t / R, for t below R times the modulus. Each row's carry waits in the word that the row has
 * cleared, which is one half of t below where it belongs. */
static void reduce(uint64_t *r, uint64_t *t, const struct wide_modulus *m)
{
    for (size_t i = 0; i < m->words; i++)
        t[i] = m->kernel->add_product(t + i, m->value, t[i] * m->negated_inverse, m->words);
    add(r, t + m->words, t, m);
}

static void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct wide_modulus *m)
{
    uint64_t t[2 * WIDE_WORDS] = {0};

    for (size_t i = 0; i < m->words; i++)
        t[m->words + i] = m->kernel->add_product(t + i, a, b[i], m->words);
    reduce(r, t, m);
}

static void sqr(uint64_t *r, const uint64_t *a, const struct wide_modulus *m)
{
    uint64_t t[2 * WIDE_WORDS] = {0};

    m->kernel->square(t, a, m->words);
    reduce(r, t, m);
}

bool wide_modulus_init(struct wide_modulus *m, const uint64_t *value,
                       const struct wide_kernel *kernel)
{
    unsigned bits = words_length_vartime(value, WIDE_WORDS);
    uint64_t copy[WIDE_WORDS];

    if ((bits != 1024 && bits != 2048) || !(value[0] & 1))
        return false;
    *m = (struct wide_modulus){.words = bits / 64, .kernel = kernel};
    memcpy(m->value, value, sizeof m->value);
    m->negated_inverse = 0 - word_inverse(value[0]);
    words_sub(m->one, m->one, value, m->words);

    /* R^2 is the Montgomery form of 2^bits: square that of 2. */
    memcpy(copy, m->one, sizeof copy);
    add(m->r_squared, m->one, copy, m);
    for (unsigned power = 1; power < bits; power *= 2)
        sqr(m->r_squared, m->r_squared, m);
    return true;
}

/* Reads every entry. The fixed length lets the compiler use vector registers. */
static void look_up(uint64_t *restrict r, const uint64_t *restrict powers, uint64_t digit)
{
    memset(r, 0, WIDE_WORDS * sizeof *r);
    for (uint64_t entry = 0; entry < 1 << WINDOW; entry++, powers += WIDE_WORDS) {
        uint64_t mask = ct_is_zero(entry ^ digit);

        for (size_t i = 0; i < WIDE_WORDS; i++)
            r[i] |= powers[i] & mask;
    }
}

void wide_pow(uint64_t *r, const uint64_t *base, const uint64_t *exponent, size_t exponent_words,
              const struct wide_modulus *m)
{
    static const uint64_t plain_one[WIDE_WORDS] = {1};
    uint64_t powers[WIDE_WORDS << WINDOW] = {0}, result[WIDE_WORDS], factor[WIDE_WORDS];
    size_t position = 64 * exponent_words - WINDOW;

    memcpy(powers, m->one, sizeof m->one);
    mul(factor, base, m->r_squared, m);
    for (size_t i = 1; i < 1 << WINDOW; i++)
        mul(powers + i * WIDE_WORDS, powers + (i - 1) * WIDE_WORDS, factor, m);

    look_up(result, powers, words_bits(exponent, exponent_words, position, WINDOW));
    while (position > 0) {
        position -= WINDOW;
        for (unsigned i = 0; i < WINDOW; i++)
            sqr(result, result, m);
        look_up(factor, powers, words_bits(exponent, exponent_words, position, WINDOW));
        mul(result, result, factor, m);
    }
    mul(r, result, plain_one, m);
}

/* The Jacobi symbol (top / bottom) by the binary method, at a small part of the cost of a power.
 * (2 / n) is -1 for n = 3 or 5 mod 8, and turning it over changes its sign if both are 3 mod 4. */
bool wide_is_square_vartime(const uint64_t *a, const struct wide_modulus *m)
{
    uint64_t numbers[2][WIDE_WORDS], *top = numbers[0], *bottom = numbers[1], is_negative = 0;
    size_t words = m->words;

    memcpy(top, a, words * sizeof *a);
    memcpy(bottom, m->value, words * sizeof *a);
    while (words_length_vartime(top, words) != 0) {
        unsigned zeros = top[0] ? (unsigned)__builtin_ctzll(top[0]) : 64;

        words_shift_right(top, top, zeros, words);
        is_negative ^= zeros & (bottom[0] >> 1 ^ bottom[0] >> 2) & 1;
        if (!(top[0] & 1))
            continue;
        if (words_are_less(top, bottom, words)) {
            uint64_t *smaller = top;

            top = bottom;
            bottom = smaller;
            is_negative ^= (top[0] & bottom[0]) >> 1 & 1;
        }
        words_sub(top, top, bottom, words);
        words -= words > 1 && (top[words - 1] | bottom[words - 1]) == 0;
    }
    return !is_negative && words_length_vartime(bottom, words) == 1;
}
