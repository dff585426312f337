/* Scalar multiplication, written once above a set of point formulas: jacobian.h or lanes.h. It
 * defines the engine named ENGINE. PARTS is the most parts of a scalar that it has room for.
 *
 * The formulas provide these, each with the engine's `struct state` as its last argument:
 *
 *   struct sum           a running sum, which may be the identity
 *   struct addend        a point in the form that is cheapest to add
 *   row_word             the unit of a row, of which ROW_WORDS_MAX hold any row
 *   state_setup          the engine's setup()
 *   row_words            the size of a row of a given width
 *   addend_from_point    from a public point
 *   addend_from_sum_vartime   from a sum that is not the identity
 *   sum_clear, sum_double, sum_add, sum_add_vartime, sum_export
 *   row_store_vartime    fills a row from sums, none of them the identity
 *   row_select, row_pick_vartime   a row's entry for a digit, which may be 0 in row_select()
 *   row_map_vartime      the row's image under the endomorphism
 *
 * sum_add() is right for all operands but one case, equal points, and for that too if it is told
 * that they may coincide. */

typedef row_word row_storage[ROW_WORDS_MAX];

/* Fills a row with multiples of `point`, and gives the last of them. */
NEVER_INLINE void row_build_vartime(row_word *row, struct sum *last, const struct addend *point,
                                    unsigned width, const struct state *s)
{
    struct sum multiple[ROW_ENTRIES_MAX]; /* multiple[i] is (i + 1) * point */
    unsigned entries = 1U << (width - 1);

    sum_clear(&multiple[0], s);
    sum_add_vartime(&multiple[0], point, s);
    for (unsigned i = 1; i < entries; i++) {
        if (i % 2 == 1) {
            multiple[i] = multiple[i / 2];
            sum_double(&multiple[i], 1, s);
        } else {
            multiple[i] = multiple[i - 1];
            sum_add_vartime(&multiple[i], point, s);
        }
    }
    row_store_vartime(row, multiple, entries, s);
    *last = multiple[entries - 1];
}

/* rows[i] becomes the image of rows[i - 1], for each further part of a scalar. */
static void rows_map_vartime(row_storage *rows, unsigned width, const struct state *s)
{
    for (unsigned i = 1; i < PARTS && i < s->curve.splitter.parts; i++)
        row_map_vartime(rows[i], rows[i - 1], width, s);
}

NEVER_INLINE void rows_build_vartime(row_storage *rows, const struct point *point,
                                     const struct state *s)
{
    struct addend addend;
    struct sum last;

    addend_from_point(&addend, point, s);
    row_build_vartime(rows[0], &last, &addend, s->curve.variable.width, s);
    rows_map_vartime(rows, s->curve.variable.width, s);
}

static void finish(struct point *r, const struct sum *sum, bool with_y, const struct state *s)
{
    struct projective p;

    sum_export(&p, sum, s);
    weierstrass_to_affine(&s->curve, r, &p, with_y);
}

/* Signed windows from the top. A sum equals its addend only if their difference, as parts, is a
 * splitting of 0. Before the last window it is too short for that, unless n is tiny. */
static void mul_variable(const struct state *s, struct point *r, const struct number *k,
                         const struct point *point, bool with_y)
{
    const struct windows windows = s->curve.variable;
    const bool is_tiny = s->curve.part_bits < 2 * WIDTH_MAX;
    row_storage rows[PARTS];
    struct part parts[PARTS];
    struct addend addend;
    struct sum sum;

    rows_build_vartime(rows, point, s);
    split_scalar(parts, k, &s->curve.splitter);
    sum_clear(&sum, s);
    for (unsigned window = windows.count; window-- > 0;) {
        for (unsigned i = 0; i < s->curve.splitter.parts; i++) {
            struct digit digit = booth_digit(&parts[i].magnitude, window, windows.width);

            digit.negative ^= parts[i].negative;
            row_select(&addend, rows[i], windows.width, digit, s);
            sum_add(&sum, &addend, window == 0 || is_tiny, s);
        }
        if (window > 0)
            sum_double(&sum, windows.width, s);
    }
    finish(r, &sum, with_y, s);
}

static void mul(const struct group *group, struct point *r, const struct number *k,
                const struct point *point)
{
    mul_variable(group->state, r, k, point, false);
}

/* Row i holds multiples of 2^(i * passes * width) G. */
static void build_table(const struct group *group, void *table)
{
    const struct state *s = group->state;
    const unsigned width = s->curve.fixed.width;
    row_word *row = table;
    struct addend base;
    struct sum last;

    addend_from_point(&base, &group->generator, s);
    for (unsigned i = 0; i < s->curve.rows; i++, row += row_words(width, s)) {
        row_build_vartime(row, &last, &base, width, s);
        sum_double(&last, (s->curve.passes - 1) * width + 1, s);
        addend_from_sum_vartime(&base, &last, s);
    }
}

/* In one pass, the sum is a smaller multiple of G than its addend, and below the last two windows
 * their difference is less than n, so they cannot coincide. */
static void mul_base(const struct group *group, const void *table, struct point *r,
                     const struct number *k, bool with_y)
{
    const struct state *s = group->state;
    const struct windows windows = s->curve.fixed;
    const unsigned passes = s->curve.passes;
    struct addend addend;
    struct sum sum;

    if (!table) {
        mul_variable(s, r, k, &group->generator, with_y);
        return;
    }
    sum_clear(&sum, s);
    for (unsigned pass = passes; pass-- > 0;) {
        const row_word *row = table;

        for (unsigned window = pass; window < windows.count; window += passes) {
            row_select(&addend, row, windows.width, booth_digit(k, window, windows.width), s);
            sum_add(&sum, &addend, passes > 1 || window + 2 >= windows.count, s);
            row += row_words(windows.width, s);
        }
        if (pass > 0)
            sum_double(&sum, windows.width, s);
    }
    finish(r, &sum, with_y, s);
}

/* One part of a public scalar, and the row that its digits pick from. */
struct term {
    const row_word *row;
    int8_t digits[NUMBER_BITS + 1];
};

static void terms_init_vartime(struct term *terms, const struct number *k, row_storage *rows,
                               unsigned width, const struct state *s)
{
    struct part parts[PARTS];

    split_scalar(parts, k, &s->curve.splitter);
    for (unsigned i = 0; i < s->curve.splitter.parts; i++) {
        terms[i].row = rows[i];
        naf_vartime(terms[i].digits, &parts[i].magnitude, s->curve.part_bits, width);
        for (unsigned j = 0; parts[i].negative && j <= s->curve.part_bits; j++)
            terms[i].digits[j] = (int8_t)-terms[i].digits[j];
    }
}

/* Straus's method: the terms, each of bits + 1 digits, share their doublings. */
static void terms_sum_vartime(struct projective *r, const struct term *terms, unsigned count,
                              unsigned bits, const struct state *s)
{
    unsigned doublings = 0;
    struct addend addend;
    struct sum sum;

    sum_clear(&sum, s);
    for (unsigned position = bits + 1; position-- > 0; doublings += position > 0) {
        for (unsigned i = 0; i < count; i++) {
            if (terms[i].digits[position] == 0)
                continue;
            row_pick_vartime(&addend, terms[i].row, terms[i].digits[position], s);
            sum_double(&sum, doublings, s);
            sum_add_vartime(&sum, &addend, s);
            doublings = 0;
        }
    }
    sum_double(&sum, doublings, s);
    sum_export(r, &sum, s);
}

static bool mul_double_matches_vartime(const struct group *group, const void *table,
                                       const struct number *u, const struct number *v,
                                       const struct point *point, const struct number *r)
{
    const struct state *s = group->state;
    const unsigned parts = s->curve.splitter.parts;
    const unsigned base_width = table ? s->curve.fixed.width : s->curve.variable.width;
    row_storage base_rows[PARTS], point_rows[PARTS];
    struct term terms[2 * PARTS];
    struct projective sum;

    if (table) {
        memcpy(base_rows[0], table, row_words(base_width, s) * sizeof(row_word));
        rows_map_vartime(base_rows, base_width, s);
    } else {
        rows_build_vartime(base_rows, &group->generator, s);
    }
    rows_build_vartime(point_rows, point, s);
    terms_init_vartime(terms, u, base_rows, base_width, s);
    terms_init_vartime(terms + parts, v, point_rows, s->curve.variable.width, s);
    terms_sum_vartime(&sum, terms, 2 * parts, s->curve.part_bits, s);
    return weierstrass_x_matches_vartime(group, &sum, r);
}

/* The point may have any order, so this uses neither its multiples nor the endomorphism. Where
 * formulas fail on a point of even order they give (0 : 0 : 0), which is not the identity. */
static bool order_divides_n_vartime(const struct group *group, const struct point *point)
{
    const struct state *s = group->state;
    row_storage row = {0};
    struct term term = {.row = row};
    struct projective product;
    struct addend addend;
    struct sum last;

    addend_from_point(&addend, point, s);
    row_build_vartime(row, &last, &addend, 1, s);
    naf_vartime(term.digits, &group->order.value, group->order.bits, 2);
    terms_sum_vartime(&product, &term, 1, group->order.bits, s);
    return element_is_zero(&product.z, &s->curve.field) &&
           !element_is_zero(&product.y, &s->curve.field);
}

extern const struct engine ENGINE;
const struct engine ENGINE = {
    .backend = THIS_BACKEND,
    .state_bytes = sizeof(struct state),
    .stack_bytes = 4096 + PARTS * (sizeof(row_storage) + sizeof(struct part)) + FORMULA_STACK_BYTES,
    .setup = state_setup,
    .checks = &weierstrass_checks,
    .order_divides_n_vartime = order_divides_n_vartime,
    .build_table = build_table,
    .mul_base = mul_base,
    .mul = mul,
    .mul_double_matches_vartime = mul_double_matches_vartime,
};
