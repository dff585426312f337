/* Secret multiples of the generator G of a twisted Edwards curve, from a table.
 *
 * The includer brings the formulas, `curve_generator()`, and:
 *
 *   WINDOW          the bits of a digit; ROW_ENTRIES is 2^(WINDOW - 1)
 *   DIGITS          Booth's, and a top digit that takes all other bits and is never negative
 *   TOP_DIGIT_MAX   the top digit of n - 1, where n is the order of G
 *   PASSES          the digits that share a row of the table; each pass after the first costs
 *                   WINDOW doublings */
#include "curve/digits.h"

#define ROWS (DIGITS / PASSES)
#define TOP_ROW_ENTRIES (TOP_DIGIT_MAX > ROW_ENTRIES ? TOP_DIGIT_MAX : ROW_ENTRIES)

struct comb {
    entry identity;

    /* Row by row: 1, 2, 3... times 2^(WINDOW PASSES row) G. */
    entry entries[(ROWS - 1) * ROW_ENTRIES + TOP_ROW_ENTRIES];
};

#define ROW_OF(comb, row) ((comb)->entries + (size_t)(row)*ROW_ENTRIES)

_Static_assert(DIGITS % PASSES == 0, "the top digit must be the last of its row");
_Static_assert(sizeof(struct comb) <= TABLE_BYTES_MAX, "the table is too large");
_Static_assert(sizeof(addend) <= LOOKUP_BYTES_MAX, "ct_lookup() cannot hold an addend");

static void point_identity(point *r)
{
    point_import(r, &(struct fractions){fe_zero, fe_one, fe_one, fe_one});
}

static void point_generator(point *r)
{
    struct fractions generator;

    curve_generator(&generator);
    point_import(r, &generator);
}

static void point_double_times(point *p, unsigned count)
{
    for (; count > 0; count--)
        point_double(p);
}

/* Points that share an inversion. */
#define BATCH ROW_ENTRIES

/* The entries of up to BATCH points. Dividing by 2Z scales them. */
NEVER_INLINE void write_batch(entry *entries, const struct projective *points, size_t count)
{
    fe before[BATCH], inverse = fe_one, d;

    curve_d(&d);
    for (size_t i = 0; i < count; i++) {
        before[i] = inverse;
        fe_product(&inverse, &inverse, &points[i].z);
    }
    fe_add(&inverse, &inverse, &inverse);
    fe_invert(&inverse, &inverse);
    for (size_t i = count; i-- > 0;) {
        fe scale, x, y, difference, sum, product;

        fe_product(&scale, &inverse, &before[i]);
        fe_product(&inverse, &inverse, &points[i].z);
        fe_sub(&difference, &points[i].y, &points[i].x);
        fe_add(&sum, &points[i].y, &points[i].x);
        fe_product(&difference, &difference, &scale);
        fe_product(&sum, &sum, &scale);
        fe_sub(&x, &sum, &difference);
        fe_add(&y, &sum, &difference);
        fe_product(&product, &x, &y);
        fe_product(&product, &product, &d);
        entry_import(&entries[i], &difference, &sum, &product);
    }
}

/* The entries of first, first + stride, first + 2 stride... */
NEVER_INLINE void write_progression(entry *entries, const point *first, const point *stride,
                                    size_t count)
{
    struct projective points[BATCH];
    struct fractions fractions;
    point next = *first;
    addend step;

    point_to_addend(&step, stride);
    for (size_t i = 0; i < count; i++) {
        size_t place = i % BATCH;

        point_export(&fractions, &next);
        to_projective(&points[place], &fractions);
        point_add(&next, &step, 0);
        if (place == BATCH - 1 || i == count - 1)
            write_batch(entries + i - place, points, place + 1);
    }
}

static void build_comb(struct comb *comb)
{
    point base;

    point_identity(&base);
    write_progression(&comb->identity, &base, &base, 1);
    point_generator(&base);
    for (size_t row = 0; row < ROWS; row++) {
        write_progression(ROW_OF(comb, row), &base, &base,
                          row < ROWS - 1 ? ROW_ENTRIES : TOP_ROW_ENTRIES);
        point_double_times(&base, WINDOW * PASSES);
    }
}

/* Adds a pass's entries of the first `rows` rows. Each is read during the addition before. */
ALWAYS_INLINE void add_rows(point *r, const struct comb *comb, const struct number *k,
                            unsigned pass, unsigned rows)
{
    struct digit digit = booth_digit(k, pass, WINDOW);
    entry multiple;

    ct_lookup(&multiple, &comb->identity, ROW_OF(comb, 0), sizeof multiple, ROW_ENTRIES,
              digit.magnitude);
    for (unsigned row = 1; row < rows; row++) {
        const uint64_t negative = digit.negative;
        struct ct_lookup next;

        digit = booth_digit(k, row * PASSES + pass, WINDOW);
        ct_lookup_start(&next, &comb->identity, sizeof multiple, digit.magnitude);
        point_add_entry_and_read(r, &multiple, negative, &next, ROW_OF(comb, row));
        ct_lookup_finish(&multiple, &next, sizeof multiple);
    }
    point_add_entry(r, &multiple, digit.negative);
}

/* r = kG, for k < n. The sum starts as the entry of the top digit, which is rounded up if the next
 * is negative. */
NEVER_INLINE void multiply_with_comb(point *r, const struct comb *comb, const struct number *k)
{
    const uint64_t halves = words_bits(k->word, NUMBER_WORDS, (DIGITS - 1) * WINDOW - 1, 32);
    const uint64_t top_digit = (halves + 1) >> 1;
    entry top;

    assert(top_digit <= TOP_DIGIT_MAX);
    ct_lookup(&top, &comb->identity, ROW_OF(comb, ROWS - 1), sizeof top, TOP_DIGIT_MAX, top_digit);
    point_from_entry(r, &top);
    for (unsigned pass = PASSES; pass-- > 0;) {
        add_rows(r, comb, k, pass, pass == PASSES - 1 ? ROWS - 1 : ROWS);
        if (pass > 0)
            point_double_times(r, WINDOW);
    }
}
