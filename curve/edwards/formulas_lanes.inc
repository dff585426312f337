/* The formulas of formulas.inc, which has their contracts, four products at a time.
 * A doubling and an addition each take two. */

typedef lanes point;  /* the operand (E, H, F, G) */
typedef lanes addend; /* the operand (Y - X, Y + X, 2dT, 2Z) */
typedef lanes entry;

static void point_import(point *r, const struct fractions *a)
{
    lanes_import(r, &a->x_top, &a->y_top, &a->y_bottom, &a->x_bottom);
}

static void point_export(struct fractions *r, const point *a)
{
    lane_export(&r->x_top, a, 0);
    lane_export(&r->y_top, a, 1);
    lane_export(&r->y_bottom, a, 2);
    lane_export(&r->x_bottom, a, 3);
}

static void entry_import(entry *r, const fe *difference, const fe *sum, const fe *product)
{
    lanes_import(r, difference, sum, product, &fe_one);
}

/* The product (X, Y, Z, T) = (E, G, G, E) (F, H, F, H). */
ALWAYS_INLINE void multiply_out(lanes *r, const point *p)
{
    lanes left, right;

    lanes_permute(&left, p, (vector){0, 3, 3, 0});
    lanes_permute(&right, p, (vector){2, 1, 2, 1});
    lanes_mul(r, &left, &right);
}

/* From that product to the operand (Y - X, Y + X, T, Z). */
ALWAYS_INLINE void to_sums(lanes *r)
{
    lanes_butterfly(r, r, SET(0, 1, 0, 0), SET(1, 0, 0, 0));
}

static void point_from_entry(point *r, const entry *q)
{
    lanes_permute(r, q, (vector){0, 1, 3, 3});
    to_sums(r);
}

NEVER_INLINE void point_to_addend(addend *r, const point *a)
{
    lanes factors;
    fe two, twice_d;

    curve_d(&twice_d);
    fe_add(&twice_d, &twice_d, &twice_d);
    fe_add(&two, &fe_one, &fe_one);
    lanes_import(&factors, &fe_one, &fe_one, &twice_d, &two);
    multiply_out(r, a);
    to_sums(r);
    lanes_mul(r, r, &factors);
    lanes_reduce(r);
}

/*   squares   A = X^2     B = Y^2   C = Z^2      S = (X + Y)^2
 *   result    A + B - S   A + B     A - B + 2C   A - B */
NEVER_INLINE void point_double(point *p)
{
    lanes product, squares, term, result;

    multiply_out(&product, p);
    lanes_permute(&squares, &product, (vector){0, 1, 2, 0});
    lanes_permute(&term, &product, broadcast(1));
    lanes_accumulate(&squares, &term, SET(0, 0, 0, 1), 0);
    lanes_reduce(&squares);
    lanes_sqr(&squares, &squares);

    lanes_permute(&result, &squares, broadcast(0));
    lanes_permute(&term, &squares, broadcast(1));
    lanes_accumulate(&result, &term, SET(1, 1, 0, 0), SET(0, 0, 1, 1));
    lanes_permute(&term, &squares, (vector){3, 2, 2, 2});
    lanes_accumulate(&term, &term, SET(0, 0, 1, 0), 0);
    lanes_accumulate(&result, &term, SET(0, 0, 1, 0), SET(1, 0, 0, 0));
    lanes_reduce(&result);
    *p = result;
}

/* `lookup` may be NULL. */
ALWAYS_INLINE void read_quarter(struct ct_lookup *lookup, const entry *row, size_t quarter)
{
    if (lookup)
        ct_lookup_read(lookup, row + quarter * (ROW_ENTRIES / 4), sizeof *row, ROW_ENTRIES / 4);
}

/*   products   A       B       C       D
 *   result     B - A   B + A   D - C   D + C
 *
 * The addition waits on one long chain, and a lookup fills the gaps. Read after it, the row lies
 * too far ahead for the CPU to start on, and a signature takes 5% longer (Zen 5). */
ALWAYS_INLINE void point_add_entry_and_read(point *p, const entry *q, uint64_t negative,
                                            struct ct_lookup *lookup, const entry *row)
{
    const vector in_order = {0, 1, 2, 3}, exchange = broadcast(negative);
    lanes factors, products;

    lanes_permute(&factors, q, in_order ^ (exchange & (vector){1, 1, 0, 0}));
    read_quarter(lookup, row, 0);
    multiply_out(&products, p);
    read_quarter(lookup, row, 1);
    to_sums(&products);
    read_quarter(lookup, row, 2);
    lanes_mul(&products, &products, &factors);
    read_quarter(lookup, row, 3);
    lanes_butterfly(&products, &products, SET(0, 1, 0, 1), SET(1, 0, 1, 0));
    lanes_permute(p, &products, in_order ^ (exchange & (vector){0, 0, 1, 1}));
}

NEVER_INLINE void point_add(point *p, const addend *q, uint64_t negative)
{
    point_add_entry_and_read(p, q, negative, NULL, NULL);
}

#define point_add_entry point_add
