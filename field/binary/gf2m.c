/* Constant-time operations built on a field's kernel. A chain of products stays modulo the aligned
 * polynomial, and only its result is normalised. */
#include "field/binary/gf2m.h"

/* a z^shift modulo f z^shift is (a mod f) z^shift. */
void gf2m_normalise(struct number *r, const struct number *a, const struct gf2m *field)
{
    struct number power = {0};

    if (field->shift == 0) {
        *r = *a;
        return;
    }
    power.word[field->shift >> 6] = UINT64_C(1) << (field->shift & 63);
    field->kernel.mul(r, a, &power, field);
    words_shift_right(r->word, r->word, field->shift, field->words);
}

void gf2m_mul(struct number *r, const struct number *a, const struct number *b,
              const struct gf2m *field)
{
    field->kernel.mul(r, a, b, field);
    gf2m_normalise(r, r, field);
}

void gf2m_sqr_times(struct number *r, const struct number *a, unsigned count,
                    const struct gf2m *field)
{
    field->kernel.sqr_times(r, a, count, field);
    gf2m_normalise(r, r, field);
}

void gf2m_sqr(struct number *r, const struct number *a, const struct gf2m *field)
{
    gf2m_sqr_times(r, a, 1, field);
}

void gf2m_sqrt(struct number *r, const struct number *a, const struct gf2m *field)
{
    gf2m_sqr_times(r, a, field->degree - 1, field);
}

unsigned gf2m_trace(const struct number *a, const struct gf2m *field)
{
    uint64_t terms = 0;

    for (size_t i = 0; i < NUMBER_WORDS; i++)
        terms ^= a->word[i] & field->trace_bits.word[i];
    return (unsigned)__builtin_parityll(terms);
}

typedef void operation(struct number *r, const struct number *a, const struct number *b,
                       const struct gf2m *field);

static void add(struct number *r, const struct number *a, const struct number *b,
                const struct gf2m *field)
{
    (void)field;
    gf2m_add(r, a, b);
}

/* The sum or product of the `count` > 0 conjugates a^(2^(stride * i)). Each bit of the count
 * doubles the number of conjugates so far, and adds one more if it is set. */
static struct number combine_conjugates(operation *combine, const struct number *a, unsigned stride,
                                        unsigned count, const struct gf2m *field)
{
    struct number r = *a, later;

    for (int bit = 30 - __builtin_clz(count); bit >= 0; bit--) {
        field->kernel.sqr_times(&later, &r, stride * (count >> (bit + 1)), field);
        combine(&r, &r, &later, field);
        if (count >> bit & 1) {
            field->kernel.sqr_times(&r, &r, stride, field);
            combine(&r, &r, a, field);
        }
    }
    return r;
}

/* a^(2^m - 2) is the square of the product of the first m - 1 conjugates. */
void gf2m_invert(struct number *r, const struct number *a, const struct gf2m *field)
{
    struct number root = combine_conjugates(field->kernel.mul, a, 1, field->degree - 1, field);

    gf2m_sqr(r, &root, field);
}

/* For an even degree, with d of trace 1: the sum over i of a^(2^i) times the sum of the conjugates
 * of d after the i-th, by Horner's rule (IEEE 1363, A.4.7). */
static struct number solve_by_trace_one(const struct number *a, const struct gf2m *field)
{
    unsigned position = words_length_vartime(field->trace_bits.word, NUMBER_WORDS);
    struct number d = {0}, r = {0}, conjugates, term;

    if (position-- > 0)
        d.word[position >> 6] = UINT64_C(1) << (position & 63);
    conjugates = d;
    for (unsigned i = 1; i < field->degree; i++) {
        field->kernel.sqr_times(&conjugates, &conjugates, 1, field);
        field->kernel.sqr_times(&r, &r, 1, field);
        field->kernel.mul(&term, &conjugates, a, field);
        gf2m_add(&r, &r, &term);
        gf2m_add(&conjugates, &conjugates, &d);
    }
    return r;
}

uint64_t gf2m_solve_quadratic(struct number *r, const struct number *a, const struct gf2m *field)
{
    uint64_t is_solvable = ct_is_zero(gf2m_trace(a, field));
    struct number root = field->degree & 1 /* the half-trace */
                             ? combine_conjugates(add, a, 2, (field->degree + 1) >> 1, field)
                             : solve_by_trace_one(a, field);

    gf2m_normalise(r, &root, field);
    return is_solvable;
}
