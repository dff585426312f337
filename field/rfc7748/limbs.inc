/* An element in FE_LIMBS limbs of FE_RADIX bits, in plain C: what both fields share.
 *
 * Tight limbs are below 2^FE_RADIX + 2^16. A difference adds 2p, so loose ones are below
 * 2^(FE_RADIX + 3). The includer defines the two constants, and the two functions declared here. */

#define FE_MASK ((UINT64_C(1) << FE_RADIX) - 1)

typedef struct {
    uint64_t limb[FE_LIMBS];
} fe;

/* r = the sum of a product's columns, tight. Destroys them. */
ALWAYS_INLINE void carry_columns(fe *r, uint128_t *columns);

ALWAYS_INLINE uint64_t limb_of_prime(size_t i);

static inline bool fe_limbs_are_below(const fe *a, uint64_t limit)
{
    for (size_t i = 0; i < FE_LIMBS; i++)
        if (a->limb[i] >= limit)
            return false;
    return true;
}

#define assert_tight(a) assert(fe_limbs_are_below(a, FE_MASK + (1 << 16)))
#define assert_loose(a) assert(fe_limbs_are_below(a, UINT64_C(8) << FE_RADIX))

/* The sum of a[i] b[j] over i + j = k, for `count` limbs each. If b is a multiple of a, pass
 * `symmetric`, and mirrored terms are computed once. */
ALWAYS_INLINE uint128_t column(const uint64_t *a, const uint64_t *b, size_t count, size_t k,
                               bool symmetric)
{
    uint128_t sum = 0;

    UNROLL
    for (size_t i = 0; i < count; i++) {
        size_t j = k - i;

        if (j < count && !(symmetric && j < i))
            sum += (uint128_t)(a[i] << (symmetric && i < j)) * b[j];
    }
    return sum;
}

ALWAYS_INLINE void fe_add(fe *r, const fe *a, const fe *b)
{
    assert_tight(b);
    UNROLL
    for (size_t i = 0; i < FE_LIMBS; i++)
        r->limb[i] = ct_opaque(a->limb[i] + b->limb[i]);
}

ALWAYS_INLINE void fe_sub(fe *r, const fe *a, const fe *b)
{
    assert_tight(b);
    UNROLL
    for (size_t i = 0; i < FE_LIMBS; i++)
        r->limb[i] = ct_opaque(a->limb[i] + 2 * limb_of_prime(i) - b->limb[i]);
}

ALWAYS_INLINE void fe_select(fe *r, uint64_t mask, const fe *if_set, const fe *if_clear)
{
    UNROLL
    for (size_t i = 0; i < FE_LIMBS; i++)
        r->limb[i] = ct_opaque(ct_select(mask, if_set->limb[i], if_clear->limb[i]));
}

ALWAYS_INLINE void fe_mul_small_add(fe *r, const fe *a, uint64_t small, const fe *b)
{
    uint128_t columns[FE_LIMBS];

    UNROLL
    for (size_t i = 0; i < FE_LIMBS; i++)
        columns[i] = (uint128_t)a->limb[i] * small + b->limb[i];
    carry_columns(r, columns);
}

static inline void fe_from_number(fe *r, const struct number *a)
{
    for (size_t i = 0; i < FE_LIMBS; i++)
        r->limb[i] = words_bits(a->word, FIELD_WORDS, i * FE_RADIX, FE_RADIX);
}

static inline void fe_pack(struct number *r, const fe *a)
{
    fe tight;

    fe_mul_small_add(&tight, a, 1, &(fe){{0}});
    words_from_limbs(r->word, NUMBER_WORDS, tight.limb, FE_LIMBS, FE_RADIX);
}
