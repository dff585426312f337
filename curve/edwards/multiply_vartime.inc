/* A sum of public multiples of G and of two other points, with shared doublings.
 *
 * The includer brings multiply.inc. */

/* For scalars of half the size, a wider form saves no more additions than its multiples cost. */
#define NAF_WIDTH 4
#define ODD_MULTIPLES (1 << (NAF_WIDTH - 2))

struct naf_term {
    addend odd[ODD_MULTIPLES];
    int8_t digits[ORDER_BITS + 1];
};

/* Returns the number of digits that matter. */
NEVER_INLINE unsigned prepare_term_vartime(struct naf_term *term, point *p, const struct number *k)
{
    point twice = *p;
    addend step;

    point_double(&twice);
    point_to_addend(&step, &twice);
    point_to_addend(&term->odd[0], p);
    for (size_t i = 1; i < ODD_MULTIPLES; i++) {
        point_add(p, &step, 0);
        point_to_addend(&term->odd[i], p);
    }
    naf_vartime(term->digits, k, ORDER_BITS, NAF_WIDTH);
    return number_length_vartime(k) + 1;
}

ALWAYS_INLINE size_t odd_index(int digit)
{
    return (size_t)(digit < 0 ? -digit : digit) / 2;
}

ALWAYS_INLINE uint64_t sign_mask(int digit)
{
    return 0 - (uint64_t)(digit < 0);
}

/* sum = sG + the terms, which have `length` digits. Without a table, G is among the terms. */
NEVER_INLINE void add_up_vartime(point *sum, const struct table *table, const struct number *s,
                                 const struct naf_term *terms, size_t count, unsigned length)
{
    int8_t digits[2 * HALF_BITS] = {0};

    if (table)
        naf_vartime(digits, s, ORDER_BITS, GENERATOR_NAF_WIDTH);
    point_identity(sum);
    for (unsigned i = length; i-- > 0;) {
        point_double(sum);
        for (const struct naf_term *term = terms; term < terms + count; term++)
            if (term->digits[i])
                point_add(sum, &term->odd[odd_index(term->digits[i])], sign_mask(term->digits[i]));
        for (size_t half = 0; table && i < HALF_BITS && half < 2; half++) {
            int8_t digit = digits[half * HALF_BITS + i];

            if (digit)
                point_add_entry(sum, &table->odd[half][odd_index(digit)], sign_mask(digit));
        }
    }
}

/* sum = sG + k[0] points[0] + k[1] points[1], where no scalar exceeds ORDER_BITS. It is quickest if
 * both k have at most HALF_BITS. `table` may be NULL. Destroys the points. */
NEVER_INLINE void multiply_three_vartime(point *sum, const struct table *table,
                                         const struct number *s, point points[2],
                                         const struct number k[2])
{
    struct naf_term terms[3];
    const size_t count = table ? 2 : 3;
    unsigned length = HALF_BITS;

    if (!table)
        point_generator(sum);
    for (size_t i = 0; i < count; i++) {
        unsigned digits =
            prepare_term_vartime(&terms[i], i < 2 ? &points[i] : sum, i < 2 ? &k[i] : s);

        length = digits > length ? digits : length;
    }
    add_up_vartime(sum, table, s, terms, count, length);
}
