/* GF(p) in the three ways of Lehtinen, Fernandes and Kuliyev. */
#include "curve/classic/field.h"
#include "curve/classic/inversion.h"

static void add_vartime(union element *r, const union element *a, const union element *b,
                        const struct classic_field *f)
{
    modular_add_vartime(r->word, a->word, b->word, &f->p.divisor);
}

static void sub_vartime(union element *r, const union element *a, const union element *b,
                        const struct classic_field *f)
{
    modular_sub_vartime(r->word, a->word, b->word, &f->p.divisor);
}

static void fernandes_mul_vartime(union element *r, const union element *a, const union element *b,
                                  const struct classic_field *f)
{
    uint64_t product[2 * NUMBER_WORDS];

    karatsuba_ofman_vartime(product, a->word, b->word, f->words);
    if (f->has_special_form)
        mohan_adiga_reduce_vartime(r->word, product, &f->form, &f->p.divisor);
    else
        classical_divide_vartime(NULL, r->word, product, 2 * f->words, &f->p.divisor);
}

static bool fernandes_invert_vartime(union element *r, const union element *a,
                                     const struct classic_field *f)
{
    return binary_euclid_invert_vartime(r->word, a->word, &f->p);
}

static void montgomery_from_number_vartime(union element *r, const struct number *a,
                                           const struct classic_field *f)
{
    montgomery_enter_vartime(r->word, a->word, &f->p);
}

static void montgomery_to_number_vartime(struct number *r, const union element *a,
                                         const struct classic_field *f)
{
    *r = (struct number){0};
    montgomery_leave_vartime(r->word, a->word, &f->p);
}

static void montgomery_mul_vartime(union element *r, const union element *a, const union element *b,
                                   const struct classic_field *f)
{
    cios_vartime(r->word, a->word, b->word, &f->p);
}

/* The inverse of aR is 1 / aR, which lacks two factors of R. */
static bool montgomery_invert_vartime(union element *r, const union element *a,
                                      const struct classic_field *f)
{
    if (!savas_koc_invert_vartime(r->word, a->word, &f->p))
        return false;
    montgomery_enter_vartime(r->word, r->word, &f->p);
    montgomery_enter_vartime(r->word, r->word, &f->p);
    return true;
}

bool classic_prime_field_vartime(struct classic_field *f, const struct number *p,
                                 enum classic_method method)
{
    bool is_plain = method == CLASSIC_FERNANDES;

    if (!montgomery_init_vartime(&f->p, p->word, NUMBER_WORDS))
        return false;
    f->words = f->p.divisor.words;
    f->has_special_form = special_form_init_vartime(&f->form, &f->p.divisor);
    f->add = add_vartime;
    f->sub = sub_vartime;
    f->mul = is_plain ? fernandes_mul_vartime : montgomery_mul_vartime;
    f->sqr = square_as_product_vartime;
    f->invert = is_plain ? fernandes_invert_vartime : montgomery_invert_vartime;
    f->from_number = is_plain ? plain_from_number_vartime : montgomery_from_number_vartime;
    f->to_number = is_plain ? plain_to_number_vartime : montgomery_to_number_vartime;
    return true;
}
