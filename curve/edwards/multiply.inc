/* Secret multiples of the generator G of a twisted Edwards curve, with a table and without.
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

/* For public scalars, which are read as two halves. */
#define HALF_BITS (ORDER_BITS / 2 + 1)
#define GENERATOR_NAF_WIDTH 8
#define GENERATOR_ODD_MULTIPLES (1 << (GENERATOR_NAF_WIDTH - 2))

struct table {
    entry identity;
    entry rows[ROWS][ROW_ENTRIES];         /* 1, 2, 3... times 2^(WINDOW PASSES row) G */
    entry odd[2][GENERATOR_ODD_MULTIPLES]; /* 1, 3, 5... times G, and times 2^HALF_BITS G */
};

_Static_assert(sizeof(struct table) <= TABLE_BYTES_MAX, "the table is too large");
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

/* The entries of up to BATCH points. Inverting 2Z gives x / 2 and y / 2, which scales them. */
NEVER_INLINE void write_batch(entry *entries, const struct projective *points, size_t count)
{
    fe before[BATCH], inverse = fe_one, four_d;

    curve_d(&four_d);
    fe_mul_small_add(&four_d, &four_d, 4, &fe_zero);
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
        fe_product(&x, &points[i].x, &scale);
        fe_product(&y, &points[i].y, &scale);
        fe_sub(&difference, &y, &x);
        fe_add(&sum, &y, &x);
        fe_product(&product, &x, &y);
        fe_product(&product, &product, &four_d);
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

static void build_table(void *memory)
{
    struct table *table = memory;
    point base, twice;

    point_identity(&base);
    write_progression(&table->identity, &base, &base, 1);
    point_generator(&base);
    for (size_t row = 0; row < ROWS; row++) {
        write_progression(table->rows[row], &base, &base, ROW_ENTRIES);
        point_double_times(&base, WINDOW * PASSES);
    }
    point_generator(&base);
    for (size_t half = 0; half < 2; half++) {
        point_double_times(&base, half * HALF_BITS);
        twice = base;
        point_double(&twice);
        write_progression(table->odd[half], &base, &twice, GENERATOR_ODD_MULTIPLES);
    }
}

/* Each addition takes the entry that was read during the one before. */
NEVER_INLINE void multiply_with_table(point *r, const struct table *table, const struct number *k)
{
    point_identity(r);
    for (unsigned pass = PASSES; pass-- > 0;) {
        struct digit digit = booth_digit(k, pass, WINDOW);
        entry multiple;

        ct_lookup(&multiple, &table->identity, table->rows[0], sizeof multiple, ROW_ENTRIES,
                  digit.magnitude);
        for (unsigned row = 1; row < ROWS; row++) {
            const uint64_t negative = digit.negative;
            struct ct_lookup next;

            digit = booth_digit(k, row * PASSES + pass, WINDOW);
            ct_lookup_start(&next, &table->identity, sizeof multiple, digit.magnitude);
            point_add_entry_and_read(r, &multiple, negative, &next, table->rows[row]);
            ct_lookup_finish(&multiple, &next, sizeof multiple);
        }
        point_add_entry(r, &multiple, digit.negative);
        if (pass > 0)
            point_double_times(r, WINDOW);
    }
}

#define BARE_WINDOW 4
#define BARE_MULTIPLES (1 << (BARE_WINDOW - 1))

NEVER_INLINE void multiply_without_table(point *r, const struct number *k)
{
    addend identity, multiples[BARE_MULTIPLES], multiple;

    point_generator(r);
    point_to_addend(&multiples[0], r);
    for (size_t i = 1; i < BARE_MULTIPLES; i++) {
        point_add(r, &multiples[0], 0);
        point_to_addend(&multiples[i], r);
    }
    point_identity(r);
    point_to_addend(&identity, r);
    for (unsigned i = ORDER_BITS / BARE_WINDOW + 1; i-- > 0;) {
        struct digit digit = booth_digit(k, i, BARE_WINDOW);

        ct_lookup(&multiple, &identity, multiples, sizeof multiple, BARE_MULTIPLES,
                  digit.magnitude);
        point_add(r, &multiple, digit.negative);
        if (i > 0)
            point_double_times(r, BARE_WINDOW);
    }
}

/* r = kG. `table` may be NULL. */
static void multiply_generator(struct fractions *r, const struct table *table,
                               const struct number *k)
{
    point product;

    if (table)
        multiply_with_table(&product, table, k);
    else
        multiply_without_table(&product, k);
    point_export(r, &product);
}
