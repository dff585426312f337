/* Bailey, chapters 4 to 6. The engine's sums and Frobenius map are linear, so they serve plain
 * coefficients as well as its own Montgomery form. */
#include "curve/classic/oef.h"

/* Algorithm 1, for p = 2^n - c. Any other p is left to a division. */
uint64_t subfield_mul_vartime(uint64_t a, uint64_t b, const struct classic_field *f)
{
    uint64_t p = f->p.divisor.value[0];
    uint128_t x = (uint128_t)a * b, r = 0;

    if (!f->has_special_form || f->form.is_plus)
        return (uint64_t)(x % p);
    for (; x != 0; x = (uint128_t)(uint64_t)(x >> f->form.n) * f->form.c)
        r += (uint64_t)x & UINT64_MAX >> (64 - f->form.n);
    while (r >= p)
        r -= p;
    return (uint64_t)r;
}

/* The binary extended Euclidean algorithm. Throughout, sa = u and ta = v, and v is odd. */
uint64_t subfield_invert_vartime(uint64_t a, const struct classic_field *f)
{
    uint64_t u = a, v = f->p.divisor.value[0], s = 1, t = 0, half = v / 2 + 1, spare;

    while (u != 0) {
        for (; u % 2 == 0; u /= 2)
            s = s / 2 + s % 2 * half;
        if (u < v) {
            spare = u, u = v, v = spare;
            spare = s, s = t, t = spare;
        }
        u -= v;
        s = subfield_sub_vartime(s, t, f);
    }
    return t;
}

void oef_scale_vartime(union element *r, const union element *a, uint64_t factor,
                       const struct classic_field *f)
{
    for (size_t i = 0; i < f->words; i++)
        r->word[i] = subfield_mul_vartime(a->word[i], factor, f);
}

/* Equation 4.3: r = c modulo x^m - omega, for a c of 2m - 1 coefficients. */
static void reduce_vartime(union element *r, const uint64_t *c, const struct classic_field *f)
{
    size_t m = f->words;

    for (size_t i = 0; i < m - 1; i++)
        r->word[i] = subfield_add_vartime(c[i], subfield_mul_vartime(f->omega, c[m + i], f), f);
    r->word[m - 1] = c[m - 1];
}

void oef_schoolbook_vartime(union element *r, const union element *a, const union element *b,
                            const struct classic_field *f)
{
    uint64_t c[2 * OEF_DEGREE_MAX];

    memset(c, 0, 2 * f->words * sizeof *c);
    for (size_t i = 0; i < f->words; i++)
        for (size_t j = 0; j < f->words; j++)
            c[i + j] =
                subfield_add_vartime(c[i + j], subfield_mul_vartime(a->word[i], b->word[j], f), f);
    reduce_vartime(r, c, f);
}

/* a_i b_j + a_j b_i in one product, given each d_i = a_i b_i. */
static uint64_t cross_term_vartime(const uint64_t *a, const uint64_t *b, const uint64_t *d,
                                   size_t i, size_t j, const struct classic_field *f)
{
    uint64_t product = subfield_mul_vartime(subfield_add_vartime(a[i], a[j], f),
                                            subfield_add_vartime(b[i], b[j], f), f);

    return subfield_sub_vartime(subfield_sub_vartime(product, d[i], f), d[j], f);
}

/* 6.1: the five coefficients of a product of quadratics, in six products. */
static void quadratic_product_vartime(uint64_t *c, const uint64_t *a, const uint64_t *b,
                                      const struct classic_field *f)
{
    uint64_t d[3];

    for (size_t i = 0; i < 3; i++)
        d[i] = subfield_mul_vartime(a[i], b[i], f);
    c[0] = d[0];
    c[1] = cross_term_vartime(a, b, d, 0, 1, f);
    c[2] = subfield_add_vartime(cross_term_vartime(a, b, d, 0, 2, f), d[1], f);
    c[3] = cross_term_vartime(a, b, d, 1, 2, f);
    c[4] = d[2];
}

static void karatsuba_3_vartime(union element *r, const union element *a, const union element *b,
                                const struct classic_field *f)
{
    uint64_t c[5];

    quadratic_product_vartime(c, a->word, b->word, f);
    reduce_vartime(r, c, f);
}

/* Equation 6.3: E2 x^6 + (E1 - E0 - E2) x^3 + E0. */
static void karatsuba_6_vartime(union element *r, const union element *a, const union element *b,
                                const struct classic_field *f)
{
    uint64_t c[11] = {0}, *e0 = c, *e2 = c + 6, e1[5], a_sum[3], b_sum[3];

    for (size_t i = 0; i < 3; i++) {
        a_sum[i] = subfield_add_vartime(a->word[i], a->word[3 + i], f);
        b_sum[i] = subfield_add_vartime(b->word[i], b->word[3 + i], f);
    }
    quadratic_product_vartime(e0, a->word, b->word, f);
    quadratic_product_vartime(e1, a_sum, b_sum, f);
    quadratic_product_vartime(e2, a->word + 3, b->word + 3, f);
    for (size_t i = 0; i < 5; i++)
        e1[i] = subfield_sub_vartime(subfield_sub_vartime(e1[i], e0[i], f), e2[i], f);
    for (size_t i = 0; i < 5; i++)
        c[3 + i] = subfield_add_vartime(c[3 + i], e1[i], f);
    reduce_vartime(r, c, f);
}

/* Algorithm 6, for any m: b = a^(p + p^2 + ... + p^(m - 1)). In base p the exponent is a run of
 * ones, which each bit of m - 1 doubles, and lengthens by one if it is set. */
static void addition_chain_vartime(union element *b, const union element *a,
                                   const struct classic_field *f)
{
    const struct oef_field *engine = &f->odd.extension;
    uint64_t ones = f->words - 1;
    union element shifted;

    *b = *a;
    for (unsigned bit = words_length_vartime(&ones, 1) - 1; bit-- > 0;) {
        oef_frobenius(shifted.word, b->word, (unsigned)(ones >> (bit + 1)), engine);
        f->mul(b, b, &shifted, f);
        if (ones >> bit & 1) {
            oef_frobenius(b->word, b->word, 1, engine);
            f->mul(b, b, a, f);
        }
    }
    oef_frobenius(b->word, b->word, 1, engine);
}

/* The norm ab lies in GF(p), so only its constant coefficient is computed. */
bool oef_itoh_tsujii_vartime(union element *r, const union element *a,
                             const struct classic_field *f)
{
    union element b;
    uint64_t wrapped = 0;

    addition_chain_vartime(&b, a, f);
    for (size_t i = 1; i < f->words; i++)
        wrapped = subfield_add_vartime(
            wrapped, subfield_mul_vartime(a->word[i], b.word[f->words - i], f), f);
    uint64_t norm = subfield_add_vartime(subfield_mul_vartime(f->omega, wrapped, f),
                                         subfield_mul_vartime(a->word[0], b.word[0], f), f);
    if (norm == 0)
        return false;
    oef_scale_vartime(r, &b, subfield_invert_vartime(norm, f), f);
    return true;
}

static void add_vartime(union element *r, const union element *a, const union element *b,
                        const struct classic_field *f)
{
    oef_add(r->word, a->word, b->word, &f->odd.extension);
}

static void sub_vartime(union element *r, const union element *a, const union element *b,
                        const struct classic_field *f)
{
    oef_sub(r->word, a->word, b->word, &f->odd.extension);
}

static void from_number_vartime(union element *r, const struct number *a,
                                const struct classic_field *f)
{
    oef_from_number_vartime(r->word, a, &f->odd.extension);
    for (size_t i = 0; i < f->words; i++)
        r->word[i] = oef_coefficient_to_word(r->word[i], &f->odd.extension);
}

static void to_number_vartime(struct number *r, const union element *a,
                              const struct classic_field *f)
{
    uint64_t coefficients[OEF_DEGREE_MAX];

    for (size_t i = 0; i < f->words; i++)
        coefficients[i] = oef_coefficient_from_word(a->word[i], &f->odd.extension);
    oef_to_number(r, coefficients, &f->odd.extension);
}

void classic_oef_vartime(struct classic_field *f, uint64_t p, unsigned degree, uint64_t omega)
{
    odd_field_init_extension(&f->odd, p, degree, omega);
    divisor_init_vartime(&f->p.divisor, &p, 1);
    f->has_special_form = special_form_init_vartime(&f->form, &f->p.divisor);
    f->omega = omega;
    f->words = degree;
    f->add = add_vartime;
    f->sub = sub_vartime;
    f->mul = degree == 3   ? karatsuba_3_vartime
             : degree == 6 ? karatsuba_6_vartime
                           : oef_schoolbook_vartime;
    f->sqr = square_as_product_vartime;
    f->invert = oef_itoh_tsujii_vartime;
    f->from_number = from_number_vartime;
    f->to_number = to_number_vartime;
}
