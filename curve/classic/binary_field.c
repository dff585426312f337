/* Schroeppel, section 4: GF(2^m) without a carry-less multiplier. */
#include "curve/classic/field.h"

/* 4.3: from the top word down, add the multiple of the polynomial that clears it. A high middle
 * term puts bits back into the same word, which then takes more than one pass. */
static void reduce_vartime(union element *r, uint64_t *product, const struct classic_field *f)
{
    const unsigned *poly = f->binary.poly;

    for (size_t i = 2 * f->words; i-- > poly[0] / 64;) {
        size_t position = 64 * i > poly[0] ? 64 * i : poly[0];

        for (uint64_t top; (top = product[i] >> position % 64) != 0;) {
            for (const unsigned *term = poly; *term != 0; term++)
                polynomial_add_at(product, top, position - poly[0] + *term);
            polynomial_add_at(product, top, position - poly[0]);
        }
    }
    memcpy(r->word, product, f->words * sizeof *product);
}

/* 4.2: a shifted copy of a for each bit of b, one word of b at a time. */
static void shift_and_xor_mul_vartime(union element *r, const union element *a,
                                      const union element *b, const struct classic_field *f)
{
    uint64_t product[2 * NUMBER_WORDS + 1] = {0};

    for (size_t i = 0; i < f->words; i++) {
        for (uint64_t bits = b->word[i]; bits != 0; bits &= bits - 1) {
            unsigned shift = (unsigned)__builtin_ctzll(bits);

            for (size_t j = 0; j < f->words; j++)
                polynomial_add_at(product + i + j, a->word[j], shift);
        }
    }
    reduce_vartime(r, product, f);
}

/* The square of each byte: its bits with zeros between them. */
#define SPREAD_2(high) (high), (high) + 0x01, (high) + 0x04, (high) + 0x05
#define SPREAD_4(high)                                                                             \
    SPREAD_2(high), SPREAD_2((high) + 0x10), SPREAD_2((high) + 0x40), SPREAD_2((high) + 0x50)
#define SPREAD_6(high)                                                                             \
    SPREAD_4(high), SPREAD_4((high) + 0x100), SPREAD_4((high) + 0x400), SPREAD_4((high) + 0x500)
static const uint16_t squares[256] = {SPREAD_6(0), SPREAD_6(0x1000), SPREAD_6(0x4000),
                                      SPREAD_6(0x5000)};

/* 4.2.1. */
static void table_sqr_vartime(union element *r, const union element *a,
                              const struct classic_field *f)
{
    uint64_t product[2 * NUMBER_WORDS + 1] = {0};

    for (size_t i = 0; i < 8 * f->words; i++)
        product[i / 4] |= (uint64_t)squares[a->word[i / 8] >> i % 8 * 8 & 0xff] << i % 4 * 16;
    reduce_vartime(r, product, f);
}

/* 4.4. The field engine has Almost Inverse and the division by u^k as the paper gives them. */
static bool almost_invert_vartime(union element *r, const union element *a,
                                  const struct classic_field *f)
{
    struct number polynomial;
    unsigned k;

    plain_to_number_vartime(&polynomial, a, f);
    if (!gf2m_almost_inverse_vartime(&r->residue, &k, &polynomial, &f->binary))
        return false;
    gf2m_divide_by_power(&r->residue, &r->residue, k, &f->binary);
    return true;
}

static void xor_vartime(union element *r, const union element *a, const union element *b,
                        const struct classic_field *f)
{
    for (size_t i = 0; i < f->words; i++)
        r->word[i] = a->word[i] ^ b->word[i];
}

void classic_binary_field_vartime(struct classic_field *f, const unsigned poly[5])
{
    gf2m_init(&f->binary, poly, BACKEND_PORTABLE);
    f->words = (poly[0] + 63) / 64;
    f->add = f->sub = xor_vartime;
    f->mul = shift_and_xor_mul_vartime;
    f->sqr = table_sqr_vartime;
    f->invert = almost_invert_vartime;
    f->from_number = plain_from_number_vartime;
    f->to_number = plain_to_number_vartime;
}
