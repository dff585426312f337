#include "field/odd/field.h"

bool odd_field_init_prime(struct odd_field *f, const struct number *p, enum backend backend)
{
    if (!modulus_init(&f->prime, p, backend))
        return false;
    f->is_extension = false;
    f->words = f->prime.words;
    f->largest = *p;
    f->largest.word[0]--;
    return true;
}

void odd_field_init_extension(struct odd_field *f, uint64_t p, unsigned degree, uint64_t omega)
{
    oef_init_vartime(&f->extension, p, degree, omega);
    f->is_extension = true;
    f->words = degree;
    number_power_less_one_vartime(&f->largest, &(struct number){{p}}, degree);
}

void element_from_number(union element *r, const struct number *a, const struct odd_field *f)
{
    if (f->is_extension)
        oef_from_number_vartime(r->word, a, &f->extension);
    else
        mod_to_montgomery(&r->residue, a, &f->prime);
}

void element_to_number(struct number *r, const union element *a, const struct odd_field *f)
{
    if (f->is_extension)
        oef_to_number(r, a->word, &f->extension);
    else
        mod_from_montgomery(r, &a->residue, &f->prime);
}

void element_from_small(union element *r, int value, const struct odd_field *f)
{
    *r = (union element){.word = {(uint64_t)(value < 0 ? -value : value)}};
    if (f->is_extension)
        r->word[0] = oef_coefficient_from_word(r->word[0], &f->extension);
    else
        mod_to_montgomery(&r->residue, &r->residue, &f->prime);
    if (value < 0)
        element_negate(r, r, f);
}

uint64_t element_is_zero(const union element *a, const struct odd_field *f)
{
    return words_are_zero(a->word, f->words);
}

uint64_t element_is_equal(const union element *a, const union element *b, const struct odd_field *f)
{
    return words_are_equal(a->word, b->word, f->words);
}

void element_negate(union element *r, const union element *a, const struct odd_field *f)
{
    static const union element zero;

    element_sub(r, &zero, a, f);
}

void element_add(union element *r, const union element *a, const union element *b,
                 const struct odd_field *f)
{
    if (f->is_extension)
        oef_add(r->word, a->word, b->word, &f->extension);
    else
        mod_add(&r->residue, &a->residue, &b->residue, &f->prime);
}

void element_sub(union element *r, const union element *a, const union element *b,
                 const struct odd_field *f)
{
    if (f->is_extension)
        oef_sub(r->word, a->word, b->word, &f->extension);
    else
        mod_sub(&r->residue, &a->residue, &b->residue, &f->prime);
}

void element_halve(union element *r, const union element *a, const struct odd_field *f)
{
    if (f->is_extension)
        oef_halve(r->word, a->word, &f->extension);
    else
        mod_halve(&r->residue, &a->residue, &f->prime);
}

void element_mul(union element *r, const union element *a, const union element *b,
                 const struct odd_field *f)
{
    if (f->is_extension)
        oef_mul(r->word, a->word, b->word, &f->extension);
    else
        mod_mul(&r->residue, &a->residue, &b->residue, &f->prime);
}

void element_sqr(union element *r, const union element *a, const struct odd_field *f)
{
    if (f->is_extension)
        oef_sqr(r->word, a->word, &f->extension);
    else
        mod_sqr(&r->residue, &a->residue, &f->prime);
}

static void invert(union element *r, const union element *a, const struct odd_field *f,
                   void (*invert_integer)(struct number *, const struct number *,
                                          const struct modulus *))
{
    if (f->is_extension) {
        oef_invert(r->word, a->word, &f->extension);
        return;
    }
    mod_from_montgomery(&r->residue, &a->residue, &f->prime);
    invert_integer(&r->residue, &r->residue, &f->prime);
    mod_to_montgomery(&r->residue, &r->residue, &f->prime);
}

void element_invert(union element *r, const union element *a, const struct odd_field *f)
{
    invert(r, a, f, mod_invert);
}

void element_invert_vartime(union element *r, const union element *a, const struct odd_field *f)
{
    invert(r, a, f, mod_invert_vartime);
}

unsigned element_sign_vartime(const union element *a, const struct odd_field *f)
{
    if (!f->is_extension) {
        struct number plain;

        element_to_number(&plain, a, f);
        return plain.word[0] & 1;
    }
    for (unsigned i = 0; i < f->words; i++)
        if (a->word[i] != 0)
            return oef_coefficient_to_word(a->word[i], &f->extension) & 1;
    return 0;
}
