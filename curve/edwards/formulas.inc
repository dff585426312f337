/* The group law of -x^2 + y^2 = 1 + d x^2 y^2, one product at a time (Hisil, Wong, Carter and
 * Dawson, "Twisted Edwards curves revisited", 2008). It has no exception if d is no square and -1
 * is one, and on any such curve none among points of odd order.
 *
 * A point waits as fractions, (E / G, H / F), and each formula starts by multiplying out those of
 * X = EF, Y = GH, Z = FG and T = EH that it needs. So a doubling never pays for T.
 *
 * The includer brings an `fe`, coordinates.inc, `curve_d()` and ROW_ENTRIES. formulas_lanes.inc has
 * the same interface, in which `negative` is a mask that may be secret. */

typedef struct fractions point;

/* A point made ready to be added: Y - X, Y + X, 2dT and 2Z. */
typedef struct {
    _Alignas(LOOKUP_ALIGNMENT) fe difference;
    fe sum, product, z;
} addend;

/* An addend that is scaled to make 2Z = 1, with tight parts. */
typedef struct {
    _Alignas(LOOKUP_ALIGNMENT) fe difference;
    fe sum, product;
} entry;

static void point_import(point *r, const struct fractions *a)
{
    *r = *a;
}

static void point_export(struct fractions *r, const point *a)
{
    *r = *a;
}

static void entry_import(entry *r, const fe *difference, const fe *sum, const fe *product)
{
    *r = (entry){*difference, *sum, *product};
}

static void point_from_entry(point *r, const entry *q)
{
    fe_sub(&r->x_top, &q->sum, &q->difference);
    fe_add(&r->y_top, &q->sum, &q->difference);
    r->x_bottom = r->y_bottom = fe_one;
}

NEVER_INLINE void point_to_addend(addend *r, const point *a)
{
    struct projective p;
    fe twice_d;

    to_projective(&p, a);
    fe_sub(&r->difference, &p.y, &p.x);
    fe_add(&r->sum, &p.y, &p.x);
    fe_add(&r->z, &p.z, &p.z);
    curve_d(&twice_d);
    fe_add(&twice_d, &twice_d, &twice_d);
    fe_product(&r->product, &a->x_top, &a->y_top);
    fe_product(&r->product, &r->product, &twice_d);
}

NEVER_INLINE void point_double(point *p)
{
    fe x, y, z, xx, yy, zz, sum;

    fe_mul(&x, &p->x_top, &p->y_bottom);
    fe_mul(&y, &p->y_top, &p->x_bottom);
    fe_mul(&z, &p->x_bottom, &p->y_bottom);
    fe_add(&sum, &x, &y);
    fe_sqr(&xx, &x);
    fe_sqr(&yy, &y);
    fe_sqr(&zz, &z);
    fe_sqr(&sum, &sum);
    fe_add(&p->y_top, &xx, &yy);
    fe_sub(&p->x_bottom, &xx, &yy);
    fe_add(&p->y_bottom, &p->x_bottom, &zz);
    fe_add(&p->y_bottom, &p->y_bottom, &zz);
    fe_sub(&p->x_top, &p->y_top, &sum);
}

/* Reads one of eight parts of a row, if there is a lookup. */
ALWAYS_INLINE void read_eighth(struct ct_lookup *lookup, const entry *row, size_t part)
{
    if (lookup)
        ct_lookup_read(lookup, row + part * (ROW_ENTRIES / 8), sizeof *row, ROW_ENTRIES / 8);
}

/* Negating an addend exchanges its difference and sum, and in the result F and G. */
ALWAYS_INLINE void add_parts(point *p, const fe *difference, const fe *sum, const fe *product,
                             const fe *z, bool is_scaled, uint64_t negative,
                             struct ct_lookup *lookup, const entry *row)
{
    fe x, y, a, b, c, d, factor;

    read_eighth(lookup, row, 0);
    fe_mul(&x, &p->x_top, &p->y_bottom);
    read_eighth(lookup, row, 1);
    fe_mul(&y, &p->y_top, &p->x_bottom);
    read_eighth(lookup, row, 2);
    fe_mul(&c, &p->x_top, &p->y_top);
    read_eighth(lookup, row, 3);
    fe_sub(&a, &y, &x);
    fe_add(&b, &y, &x);
    fe_mul(&d, &p->x_bottom, &p->y_bottom);
    read_eighth(lookup, row, 4);
    fe_mul(&c, &c, product);
    read_eighth(lookup, row, 5);
    fe_select(&factor, negative, sum, difference);
    fe_mul(&a, &a, &factor);
    read_eighth(lookup, row, 6);
    if (!is_scaled)
        fe_mul(&d, &d, z);
    fe_select(&factor, negative, difference, sum);
    fe_mul(&b, &b, &factor);
    read_eighth(lookup, row, 7);
    fe_add(&x, &d, &c);
    fe_sub(&y, &d, &c);
    fe_select(&p->x_bottom, negative, &y, &x);
    fe_select(&p->y_bottom, negative, &x, &y);
    fe_sub(&p->x_top, &b, &a);
    fe_add(&p->y_top, &b, &a);
}

NEVER_INLINE void point_add(point *p, const addend *q, uint64_t negative)
{
    add_parts(p, &q->difference, &q->sum, &q->product, &q->z, false, negative, NULL, NULL);
}

NEVER_INLINE void point_add_entry(point *p, const entry *q, uint64_t negative)
{
    add_parts(p, &q->difference, &q->sum, &q->product, NULL, true, negative, NULL, NULL);
}

/* The same, and meanwhile a lookup reads a row. */
ALWAYS_INLINE void point_add_entry_and_read(point *p, const entry *q, uint64_t negative,
                                            struct ct_lookup *lookup, const entry *row)
{
    add_parts(p, &q->difference, &q->sum, &q->product, NULL, true, negative, lookup, row);
}
