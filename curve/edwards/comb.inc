/* Secret multiples of the generator G of a twisted Edwards curve, from a table.
 *
 * The includer brings the formulas, `curve_generator()`, and:
 *
 *   ORDER_BITS   which bounds the scalars
 *   WINDOW       the bits of a digit; ROW_ENTRIES is 2^(WINDOW - 1)
 *   PASSES       the digits that share a row of the table; each pass after the first costs WINDOW
 *                doublings */
#include "curve/digits.h"

#define DIGITS (ORDER_BITS / WINDOW + 1)
#define ROWS ((DIGITS + PASSES - 1) / PASSES)

struct comb {
    entry identity;
    entry rows[ROWS][ROW_ENTRIES]; /* 1, 2, 3... times 2^(WINDOW PASSES row) G */
};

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
        write_progression(comb->rows[row], &base, &base, ROW_ENTRIES);
        point_double_times(&base, WINDOW * PASSES);
    }
}

/* Adds a pass's entries of the first `rows` rows. Each is read during the addition before. */
ALWAYS_INLINE void add_rows(point *r, const struct comb *comb, const struct number *k,
                            unsigned pass, unsigned rows)
{
    struct digit digit = booth_digit(k, pass, WINDOW);
    entry multiple;

    ct_lookup(&multiple, &comb->identity, comb->rows[0], sizeof multiple, ROW_ENTRIES,
              digit.magnitude);
    for (unsigned row = 1; row < rows; row++) {
        const uint64_t negative = digit.negative;
        struct ct_lookup next;

        digit = booth_digit(k, row * PASSES + pass, WINDOW);
        ct_lookup_start(&next, &comb->identity, sizeof multiple, digit.magnitude);
        point_add_entry_and_read(r, &multiple, negative, &next, comb->rows[row]);
        ct_lookup_finish(&multiple, &next, sizeof multiple);
    }
    point_add_entry(r, &multiple, digit.negative);
}

/* The sum starts as the entry of the top digit, which is small and never negative. */
NEVER_INLINE void multiply_with_comb(point *r, const struct comb *comb, const struct number *k)
{
    entry top;

    ct_lookup(&top, &comb->identity, comb->rows[ROWS - 1], sizeof top, 1 << ORDER_BITS % WINDOW,
              booth_digit(k, ROWS * PASSES - 1, WINDOW).magnitude);
    point_from_entry(r, &top);
    for (unsigned pass = PASSES; pass-- > 0;) {
        add_rows(r, comb, k, pass, pass == PASSES - 1 ? ROWS - 1 : ROWS);
        if (pass > 0)
            point_double_times(r, WINDOW);
    }
}
