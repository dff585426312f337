/* Bailey, 4.3 to 4.5: the Euclidean inversions that he sets Itoh and Tsujii's against. They work on
 * two rows F and G, in each of which multiplier * A = x^k * polynomial in the field. */
#include "tool/papers/rivals/rivals.h"

struct row {
    uint64_t polynomial[OEF_DEGREE_MAX + 1];
    union element multiplier;
};

struct euclid {
    struct row rows[2], *f, *g;
    size_t k;
    const struct classic_field *field;
};

/* Of the polynomial; -1 for 0. */
static int degree_vartime(const struct row *row, const struct euclid *e)
{
    return (int)integer_words_vartime(row->polynomial, e->field->words + 1) - 1;
}

/* F is A, and G the field polynomial. */
static void start_vartime(struct euclid *e, const union element *a, const struct classic_field *f)
{
    *e = (struct euclid){.f = &e->rows[0], .g = &e->rows[1], .field = f};
    memcpy(e->f->polynomial, a->word, f->words * sizeof *a->word);
    e->f->multiplier.word[0] = 1;
    e->g->polynomial[f->words] = 1;
    e->g->polynomial[0] = subfield_sub_vartime(0, f->omega, f);
}

static void times_x_vartime(union element *a, const struct classic_field *f)
{
    uint64_t top = a->word[f->words - 1];

    memmove(a->word + 1, a->word, (f->words - 1) * sizeof top);
    a->word[0] = subfield_mul_vartime(top, f->omega, f);
}

/* False once F is constant. Until then, makes F the row of the higher degree. */
static bool goes_on_vartime(struct euclid *e)
{
    struct row *f = e->f;

    if (degree_vartime(f, e) <= 0)
        return false;
    if (degree_vartime(f, e) < degree_vartime(e->g, e)) {
        e->f = e->g;
        e->g = f;
    }
    return true;
}

/* Subtracts from F the multiple of x^shift G that clears its coefficient of x^position. */
static void cancel_vartime(struct euclid *e, int position, int shift)
{
    const struct classic_field *f = e->field;
    uint64_t *target = e->f->polynomial, *source = e->g->polynomial;
    uint64_t alpha = subfield_mul_vartime(target[position],
                                          subfield_invert_vartime(source[position - shift], f), f);
    union element term;

    for (int i = degree_vartime(e->g, e); i >= 0; i--)
        target[i + shift] =
            subfield_sub_vartime(target[i + shift], subfield_mul_vartime(alpha, source[i], f), f);
    oef_scale_vartime(&term, &e->g->multiplier, alpha, f);
    for (int i = 0; i < shift; i++)
        times_x_vartime(&term, f);
    f->sub(&e->f->multiplier, &e->f->multiplier, &term, f);
}

static void cancel_highest_vartime(struct euclid *e)
{
    int degree = degree_vartime(e->f, e);

    cancel_vartime(e, degree, degree - degree_vartime(e->g, e));
}

static void remove_factors_of_x_vartime(struct euclid *e)
{
    uint64_t *polynomial = e->f->polynomial;

    for (; polynomial[0] == 0 && degree_vartime(e->f, e) > 0; e->k++) {
        memmove(polynomial, polynomial + 1, e->field->words * sizeof *polynomial);
        polynomial[e->field->words] = 0;
        times_x_vartime(&e->g->multiplier, e->field);
    }
}

/* Divides F's multiplier by the constant F and by x^k, made up to a power of x^m = omega. */
static bool finish_vartime(union element *r, struct euclid *e)
{
    const struct classic_field *f = e->field;
    uint64_t divisor = e->f->polynomial[0];

    if (divisor == 0)
        return false;
    for (; e->k % f->words != 0; e->k++)
        times_x_vartime(&e->f->multiplier, f);
    for (; e->k > 0; e->k -= f->words)
        divisor = subfield_mul_vartime(divisor, f->omega, f);
    oef_scale_vartime(r, &e->f->multiplier, subfield_invert_vartime(divisor, f), f);
    return true;
}

bool oef_euclid_vartime(union element *r, const union element *a, const struct classic_field *f)
{
    struct euclid e;

    start_vartime(&e, a, f);
    while (goes_on_vartime(&e))
        cancel_highest_vartime(&e);
    return finish_vartime(r, &e);
}

bool oef_almost_inverse_vartime(union element *r, const union element *a,
                                const struct classic_field *f)
{
    struct euclid e;

    start_vartime(&e, a, f);
    remove_factors_of_x_vartime(&e);
    while (goes_on_vartime(&e)) {
        cancel_vartime(&e, 0, 0);
        remove_factors_of_x_vartime(&e);
    }
    return finish_vartime(r, &e);
}

bool oef_modified_almost_inverse_vartime(union element *r, const union element *a,
                                         const struct classic_field *f)
{
    struct euclid e;

    start_vartime(&e, a, f);
    remove_factors_of_x_vartime(&e);
    while (goes_on_vartime(&e)) {
        if (degree_vartime(e.f, &e) != degree_vartime(e.g, &e))
            cancel_highest_vartime(&e);
        cancel_vartime(&e, 0, 0);
        remove_factors_of_x_vartime(&e);
    }
    return finish_vartime(r, &e);
}
