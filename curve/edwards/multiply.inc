/* Secret multiples of G, with a table and without, on a curve that has no endomorphism. The
 * includer brings ORDER_BITS, and what comb.inc needs. */
#include "curve/edwards/comb.inc"

/* For public scalars, which are read as two halves. */
#define HALF_BITS (ORDER_BITS / 2 + 1)
#define GENERATOR_NAF_WIDTH 8
#define GENERATOR_ODD_MULTIPLES (1 << (GENERATOR_NAF_WIDTH - 2))

struct table {
    struct comb comb;
    entry odd[2][GENERATOR_ODD_MULTIPLES]; /* 1, 3, 5... times G, and times 2^HALF_BITS G */
};

_Static_assert(sizeof(struct table) <= TABLE_BYTES_MAX, "the table is too large");

static void build_table(void *memory)
{
    struct table *table = memory;
    point base, twice;

    build_comb(&table->comb);
    point_generator(&base);
    for (size_t half = 0; half < 2; half++) {
        point_double_times(&base, half * HALF_BITS);
        twice = base;
        point_double(&twice);
        write_progression(table->odd[half], &base, &twice, GENERATOR_ODD_MULTIPLES);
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
        multiply_with_comb(&product, &table->comb, k);
    else
        multiply_without_table(&product, k);
    point_export(r, &product);
}
