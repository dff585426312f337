/* One element of a field of RFC 7748: what is the same for every representation.
 *
 * A product or an imported number is *tight*. A sum or difference of up to four tight terms is
 * *loose*. Results may overwrite operands. The representation brings the type `fe`, and:
 *
 *   fe_mul(r, a, b), fe_sqr(r, a)        of loose operands
 *   fe_mul_small_add(r, a, small, b)     r = small a + b, tight; b is tight, and small < 2^20
 *   fe_add(r, a, b), fe_sub(r, a, b)     b is tight
 *   fe_select(r, mask, if_set, if_clear)
 *   fe_from_number(r, number)            which is below 2^FIELD_BITS
 *   fe_pack(number, a)                   which comes out below 2p */

static const fe fe_zero = {{0}}, fe_one = {{1}};

/* fe_mul() may be inlined. This keeps rare products from growing the code. */
NEVER_INLINE void fe_product(fe *r, const fe *a, const fe *b)
{
    fe_mul(r, a, b);
}

/* The value below p. */
NEVER_INLINE void fe_to_number(struct number *r, const fe *a)
{
    struct number less_p;

    fe_pack(r, a);
    uint64_t borrow = words_sub(less_p.word, r->word, field_prime.value.word, FIELD_WORDS + 1);
    words_move_if(r->word, less_p.word, ~ct_mask(borrow), FIELD_WORDS + 1);
}

static inline bool fe_equal_vartime(const fe *a, const fe *b)
{
    struct number a_value, b_value;

    fe_to_number(&a_value, a);
    fe_to_number(&b_value, b);
    return memcmp(&a_value, &b_value, sizeof a_value) == 0;
}

/* r = 1 / a, tight, or 0 for 0. */
static inline void fe_invert(fe *r, const fe *a)
{
    struct number value;

    fe_to_number(&value, a);
    mod_invert(&value, &value, &field_prime);
    fe_from_number(r, &value);
}

static inline bool fe_is_root_vartime(const fe *x, const fe *top, const fe *bottom)
{
    fe product;

    fe_product(&product, x, x);
    fe_product(&product, &product, bottom);
    return fe_equal_vartime(&product, top);
}

/* Powers are taken in pairs, since one chain of squarings leaves the multiplier half idle. */
static inline void pair_mul(fe r[2], const fe a[2], const fe b[2])
{
    fe_product(&r[0], &a[0], &b[0]);
    fe_product(&r[1], &a[1], &b[1]);
}

/* r = r^(2^count) low. */
NEVER_INLINE void pair_shift_in(fe r[2], unsigned count, const fe low[2])
{
    for (; count > 0; count--) {
        fe_sqr(&r[0], &r[0]);
        fe_sqr(&r[1], &r[1]);
    }
    pair_mul(r, r, low);
}

/* r = a^(2^count - 1), which must not overwrite a. */
static inline void pair_power_of_ones(fe r[2], const fe a[2], unsigned count)
{
    memcpy(r, a, 2 * sizeof *a);
    for (int bit = 30 - __builtin_clz(count); bit >= 0; bit--) {
        const fe half[2] = {r[0], r[1]};

        pair_shift_in(r, count >> (bit + 1), half);
        if (count >> bit & 1)
            pair_shift_in(r, 1, a);
    }
}
