/* Polynomials over GF(2), modulo a trinomial or pentanomial that need not be irreducible: which
 * is why the field engines do not serve. Squaring and gcd answer every question here. */
#include "curve/file/algebra.h"

#define WORDS (NUMBER_WORDS + 1) /* the modulus can have 577 bits */

struct polynomial {
    uint64_t word[WORDS];
};

static unsigned length_of(const struct polynomial *a)
{
    return words_length_vartime(a->word, WORDS);
}

static void add(struct polynomial *r, const struct polynomial *a)
{
    for (size_t i = 0; i < WORDS; i++)
        r->word[i] ^= a->word[i];
}

/* r += bits * z^position. `r` has a word to spare. */
static void add_word(uint64_t *r, uint64_t bits, unsigned position)
{
    r[position / 64] ^= bits << position % 64;
    r[position / 64 + 1] ^= bits >> 1 >> (63 - position % 64);
}

/* Puts a zero after each bit. */
static uint64_t spread(uint32_t half)
{
    uint64_t x = half;

    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
}

/* a = a^(2^times) */
static void square(struct polynomial *a, unsigned times, const unsigned exponents[5])
{
    unsigned m = exponents[0], gap = m - exponents[1], step = gap < 63 ? gap : 63;

    while (times-- > 0) {
        uint64_t wide[2 * WORDS];

        for (size_t i = 0; i < COUNT_OF(wide); i++)
            wide[i] = spread((uint32_t)(a->word[i / 2] >> i % 2 * 32));
        for (unsigned excess = m - 1; excess > 0;) {
            unsigned count = excess < step ? excess : step;

            excess -= count;
            uint64_t top = words_bits(wide, COUNT_OF(wide), m + excess, count);
            add_word(wide, top, excess);
            for (const unsigned *term = exponents; *term; term++)
                add_word(wide, top, excess + *term);
        }
        memcpy(a->word, wide, sizeof a->word);
    }
}

/* Stein's algorithm. The modulus has a constant term, so factors of z do not count. */
static bool is_prime_to_modulus(struct polynomial a, const unsigned exponents[5])
{
    struct polynomial b = {{1}};

    for (const unsigned *term = exponents; *term; term++)
        b.word[*term / 64] |= UINT64_C(1) << *term % 64;
    while (length_of(&a) > 0) {
        while (!(a.word[0] & 1))
            words_shift_right(a.word, a.word, 1, WORDS);
        if (length_of(&a) < length_of(&b)) {
            struct polynomial smaller = a;

            a = b;
            b = smaller;
        }
        add(&a, &b);
    }
    return length_of(&b) == 1;
}

/* Rabin's test: z^(2^d) - z is the product of the irreducibles whose degree divides d. */
bool polynomial_is_irreducible_vartime(const unsigned exponents[5])
{
    const struct polynomial z = {{2}};
    struct polynomial power = z, difference = z;
    unsigned m = exponents[0];

    for (unsigned d = 1; d <= m; d++) {
        square(&power, 1, exponents);
        difference = power;
        add(&difference, &z);
        if (d < m && m % d == 0 && !is_prime_to_modulus(difference, exponents))
            return false;
    }
    return length_of(&difference) == 0;
}

static struct polynomial coefficient_b(const struct curve *curve)
{
    struct polynomial b;

    words_from_hex_vartime(b.word, WORDS, curve->b);
    return b;
}

/* j = 1 / b */
struct j_invariant binary_j_invariant_vartime(const struct curve *curve)
{
    struct polynomial b = coefficient_b(curve), conjugate = b;
    struct j_invariant j = {.is_undefined = length_of(&b) == 0};

    do {
        square(&conjugate, 1, curve->poly);
    } while (++j.degree < curve->poly[0] && !words_are_equal(conjugate.word, b.word, WORDS));
    return j;
}

/* The dimension of the span of (1, sqrt(c)) over the k conjugates c of b. Square roots are linear,
 * so it is one more than that of the differences c - b. Each vector is the image of the one before
 * under a linear map, so the first that depends on the others ends the search. */
unsigned ghs_magic_number_vartime(const struct curve *curve, unsigned k)
{
    struct polynomial b = coefficient_b(curve), conjugate = b, basis[GHS_MAGIC_SAFE];
    unsigned rank = 0;

    for (; rank + 1 < GHS_MAGIC_SAFE; rank++) {
        square(&conjugate, curve->poly[0] / k, curve->poly);
        basis[rank] = conjugate;
        add(&basis[rank], &b);
        for (unsigned i = 0; i < rank; i++)
            if (words_bits(basis[rank].word, WORDS, length_of(&basis[i]) - 1, 1))
                add(&basis[rank], &basis[i]);
        if (length_of(&basis[rank]) == 0)
            break;
    }
    return rank + 1;
}
