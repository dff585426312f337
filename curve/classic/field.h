/* The papers' three kinds of field behind one interface, so that each group law is written once. */
#ifndef CURVE_CLASSIC_FIELD_H
#define CURVE_CLASSIC_FIELD_H

#include "curve/classic/mohan_adiga.h"
#include "curve/classic/montgomery.h"
#include "curve/group.h"
#include "field/binary/gf2m.h"
#include "field/odd/field.h"

struct classic_field;

typedef void field_operation(union element *r, const union element *a, const union element *b,
                             const struct classic_field *f);

/* False for 0. */
typedef bool field_inversion(union element *r, const union element *a,
                             const struct classic_field *f);

/* Each element has one representation, in the first `words` words, and 0 is all zeros. */
struct classic_field {
    size_t words;
    field_operation *add, *sub, *mul;
    void (*sqr)(union element *r, const union element *a, const struct classic_field *f);
    field_inversion *invert;
    void (*from_number)(union element *r, const struct number *a, const struct classic_field *f);
    void (*to_number)(struct number *r, const union element *a, const struct classic_field *f);

    /* The characteristic, if it is odd. */
    struct montgomery_divisor p;
    struct special_form form;
    bool has_special_form;
    uint64_t omega;

    /* In GF(p^m) and GF(2^m), the field engine, for what the papers do as it does. */
    union {
        struct odd_field odd;
        struct gf2m binary;
    };
};

/* GF(p). Lehtinen and Kuliyev multiply in Montgomery form. Fernandes multiplies by Karatsuba and
 * Ofman, and reduces by Mohan and Adiga if `has_special_form`. False if p is even or 1. */
bool classic_prime_field_vartime(struct classic_field *f, const struct number *p,
                                 enum classic_method method);

/* Bailey's GF(p^m), with plain coefficients. */
void classic_oef_vartime(struct classic_field *f, uint64_t p, unsigned degree, uint64_t omega);

/* Schroeppel's GF(2^m). */
void classic_binary_field_vartime(struct classic_field *f, const unsigned poly[5]);

/* The `sqr` of a field that has no better one than its `mul`. */
static inline void square_as_product_vartime(union element *r, const union element *a,
                                             const struct classic_field *f)
{
    f->mul(r, a, a, f);
}

/* For a field whose elements are their own numbers. */
static inline void plain_from_number_vartime(union element *r, const struct number *a,
                                             const struct classic_field *f)
{
    (void)f;
    r->residue = *a;
}

static inline void plain_to_number_vartime(struct number *r, const union element *a,
                                           const struct classic_field *f)
{
    *r = (struct number){0};
    memcpy(r->word, a->word, f->words * sizeof *r->word);
}

static inline bool is_zero_vartime(const union element *a, const struct classic_field *f)
{
    return words_are_zero(a->word, f->words);
}

static inline bool is_equal_vartime(const union element *a, const union element *b,
                                    const struct classic_field *f)
{
    return integer_compare_vartime(a->word, b->word, f->words) == 0;
}

#endif
