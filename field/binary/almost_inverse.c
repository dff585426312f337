/* Inversion of public values: Schroeppel, Orman and O'Malley (1995), sections 4.3 and 4.4. */
#include "field/binary/gf2m.h"

#define POLY_WORDS (NUMBER_WORDS + 2) /* room for f times a word */

/* r += word * f. */
ALWAYS_INLINE void add_multiple(uint64_t *r, uint64_t word, const struct gf2m *field)
{
    r[0] ^= word;
    for (const unsigned *term = field->poly; *term != 0; term++)
        polynomial_add_at(r, word, *term);
}

/* One step's state: `value` z^k = `factor` * a modulo f. */
struct relation {
    uint64_t value[POLY_WORDS], factor[POLY_WORDS];
};

/* Moves 0 < count < 64 factors z out of one value, and so into the other relation's factor. */
ALWAYS_INLINE void move_powers(uint64_t *value, uint64_t *other_factor, unsigned count,
                               size_t words)
{
    for (size_t i = 0; i < words; i++)
        value[i] = value[i] >> count | value[i + 1] << (64 - count);
    for (size_t i = words - 1; i > 0; i--)
        other_factor[i] = other_factor[i] << count | other_factor[i - 1] >> (64 - count);
    other_factor[0] <<= count;
}

/* Comparing values as integers orders them by degree, which is all that the algorithm needs. */
ALWAYS_INLINE bool is_less(const uint64_t *a, const uint64_t *b, size_t words)
{
    while (--words > 0 && a[words] == b[words])
        continue;
    return a[words] < b[words];
}

bool gf2m_almost_inverse_vartime(struct number *r, unsigned *k, const struct number *a,
                                 const struct gf2m *field)
{
    size_t words = (field->degree >> 6) + 1;
    struct relation first = {.factor = {1}}, second = {0}, *f = &first, *g = &second;

    memcpy(f->value, a->word, sizeof a->word);
    add_multiple(g->value, 1, field);
    for (*k = 0;;) {
        while (!(f->value[0] & 1)) {
            if (f->value[0] == 0 && words_length_vartime(f->value, words) == 0)
                return false;
            unsigned count = (unsigned)__builtin_ctzll(f->value[0] | UINT64_C(1) << 63);
            move_powers(f->value, g->factor, count, words);
            *k += count;
        }
        if (f->value[0] == 1 && words_length_vartime(f->value, words) == 1)
            break;
        if (is_less(f->value, g->value, words)) {
            struct relation *lower = f;
            f = g;
            g = lower;
        }
        for (size_t i = 0; i < words; i++) {
            f->value[i] ^= g->value[i];
            f->factor[i] ^= g->factor[i];
        }
    }
    if (words_bits(f->factor, POLY_WORDS, field->degree, 1))
        add_multiple(f->factor, 1, field);
    memcpy(r->word, f->factor, sizeof r->word);
    return true;
}

/* word / f modulo z^64. With f = 1 + x, 1 / f = (1 + x)(1 + x^2)(1 + x^4)..., and where the middle
 * exponents are 64 or more, as the paper advises, no factor is left. */
static uint64_t low_quotient(uint64_t word, const struct gf2m *field)
{
    for (unsigned scale = 0; scale < 6; scale++) {
        uint64_t before = word;

        for (const unsigned *term = field->poly; *term != 0; term++) {
            if (*term << scale < 64)
                word ^= before << (*term << scale);
        }
    }
    return word;
}

/* Adds the multiple of f that clears the lowest word, and drops that word. */
void gf2m_divide_by_power(struct number *r, const struct number *a, unsigned k,
                          const struct gf2m *field)
{
    uint64_t sum[POLY_WORDS] = {0};

    memcpy(sum, a->word, sizeof a->word);
    while (k > 0) {
        unsigned count = k < 64 ? k : 64;

        add_multiple(sum, low_quotient(sum[0], field) & UINT64_MAX >> (64 - count), field);
        words_shift_right(sum, sum, count, (field->degree >> 6) + 2);
        k -= count;
    }
    memcpy(r->word, sum, sizeof r->word);
}

bool gf2m_invert_vartime(struct number *r, const struct number *a, const struct gf2m *field)
{
    unsigned k;

    if (!field->prefers_almost_inverse) {
        gf2m_invert(r, a, field);
        return !number_is_zero(r);
    }
    if (!gf2m_almost_inverse_vartime(r, &k, a, field))
        return false;
    gf2m_divide_by_power(r, r, k, field);
    return true;
}

/* f divides z^(2^m) + z, and shares no factor with z^(2^d) + z for a proper divisor d of m. */
bool gf2m_is_irreducible_vartime(const struct gf2m *field)
{
    const struct number z = {{2}};
    struct number power;
    unsigned k;

    gf2m_sqr_times(&power, &z, field->degree, field);
    if (!number_is_equal(&power, &z))
        return false;
    for (unsigned d = 1; d < field->degree; d++) {
        if (field->degree % d != 0)
            continue;
        gf2m_sqr_times(&power, &z, d, field);
        gf2m_add(&power, &power, &z);
        if (!gf2m_almost_inverse_vartime(&power, &k, &power, field))
            return false;
    }
    return true;
}
