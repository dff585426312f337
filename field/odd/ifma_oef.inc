/* GF(p^m) in the lanes of ifma.inc, for m = LIMBS <= 7, any p < 2^51 and any omega.
 *
 * A limb is a coefficient, times 2^52. It is below 2p in an operand, and so below (2m + 2) p in a
 * product, after one Montgomery reduction of its m terms.
 *
 * The includer defines LANES and LIMBS. */
#include "field/odd/ifma.inc"

#define PRODUCT_BOUND (2 * LIMBS + 2)

/* A constant for Shoup's multiplication. */
struct multiplier {
    uint64_t value, over_p; /* floor(2^52 value / p) */
};

struct lanes_field {
    uint64_t p, negated_p, negated_inverse;
    uint64_t shift, power_over_p; /* floor(2^(52 + shift) / p), where 2^shift <= p / 2 */
    uint64_t radix;               /* 2^52, as a coefficient of oef/field.h */
    struct multiplier omega, frobenius_factor[LIMBS];
    uint8_t frobenius_target[LIMBS];
};

NEVER_INLINE struct multiplier multiplier_vartime(uint64_t coefficient, const struct oef_field *f)
{
    uint64_t value = oef_coefficient_to_word(coefficient, f);

    return (struct multiplier){value, (uint64_t)(((uint128_t)value << LIMB_BITS) / f->p)};
}

static inline bool lanes_serve(const struct odd_field *f)
{
    return f->words == LIMBS && f->extension.p >> (LIMB_BITS - 1) == 0;
}

NEVER_INLINE void lanes_field_init_vartime(struct lanes_field *l, struct lanes_load load,
                                           const struct odd_field *f)
{
    (void)load; /* lanes_reduce() takes any */
    l->p = f->extension.p;
    l->negated_p = 0 - l->p;
    l->negated_inverse = 0 - f->extension.p_inverse;
    l->omega = multiplier_vartime(f->extension.omega, &f->extension);
    l->shift = words_length_vartime(&l->p, 1) - 2;
    l->power_over_p = (uint64_t)(((uint128_t)1 << (LIMB_BITS + l->shift)) / l->p);
    l->radix = oef_coefficient_from_word(UINT64_C(1) << LIMB_BITS, &f->extension);
}

static void lanes_offset(lanes *r, size_t lane, unsigned products, const struct lanes_field *l)
{
    for (size_t i = 0; i < LIMBS; i++)
        r->word[i][lane] = (uint64_t)products * PRODUCT_BOUND * l->p;
}

static void lane_import(lanes *r, size_t lane, const union element *a, const struct lanes_field *l,
                        const struct odd_field *f)
{
    uint64_t scaled[LIMBS];

    oef_scale(scaled, a->word, l->radix, &f->extension);
    for (size_t i = 0; i < LIMBS; i++)
        r->word[i][lane] = oef_coefficient_to_word(scaled[i], &f->extension);
}

/* Gives an operand times a constant of the field, which a ratio of two exports cancels. */
static void lane_export(union element *r, const lanes *a, size_t lane, const struct odd_field *f)
{
    for (size_t i = 0; i < LIMBS; i++)
        r->word[i] = oef_coefficient_from_word(a->word[i][lane], &f->extension);
}

/* For assertions. */
static inline bool is_operand(const lanes *a, const struct lanes_field *l)
{
    return limbs_are_below(a, 2 * l->p);
}

/* a - quotient * p, which is known to lie in 0..2p-1, so 52 bits of it are all. */
ALWAYS_INLINE vector remainder_of(vector a, vector quotient, const struct lanes_field *l)
{
    return add_low(a, quotient, broadcast(l->negated_p)) & LIMB_MASK;
}

/* Of a limb of an operand, and the same again. */
ALWAYS_INLINE vector times_constant(vector a, const struct multiplier *c,
                                    const struct lanes_field *l)
{
    return remainder_of(add_low(broadcast(0), a, broadcast(c->value)),
                        add_high(broadcast(0), a, broadcast(c->over_p)), l);
}

/* Barrett's reduction of limbs in 0..2^9 p, with a quotient that is at most 1 short. */
ALWAYS_INLINE void lanes_reduce(lanes *a, const struct lanes_field *l)
{
    assert(limbs_are_below(a, l->p << 9));
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        vector top = INTRINSIC(srlv)(a->limb[i], broadcast(l->shift));
        vector quotient = add_high(broadcast(0), top, broadcast(l->power_over_p));

        a->limb[i] = remainder_of(a->limb[i], quotient, l);
    }
    assert(is_operand(a, l));
}

/* As in polynomial.inc, omega goes into one operand first. */
ALWAYS_INLINE void lanes_mul(lanes *r, const lanes *a, const lanes *b, const struct lanes_field *l)
{
    vector low[LIMBS] = {0}, high[LIMBS] = {0};
    vector right[2 * LIMBS]; /* right[m + j] is at X^j, j > -m */

    assert(is_operand(a, l) && is_operand(b, l));
    UNROLL
    for (size_t i = LIMBS; i-- > 0;) {
        right[LIMBS + i] = b->limb[i];
        right[i] = times_constant(b->limb[i], &l->omega, l);
    }
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        UNROLL
        for (size_t k = 0; k < LIMBS; k++) {
            low[k] = add_low(low[k], a->limb[i], right[LIMBS + k - i]);
            high[k] = add_high(high[k], a->limb[i], right[LIMBS + k - i]);
        }
    }
    UNROLL
    for (size_t k = 0; k < LIMBS; k++) {
        vector quotient = add_low(broadcast(0), low[k], broadcast(l->negated_inverse));

        r->limb[k] = add_high(high[k] + montgomery_carry(low[k]), quotient, broadcast(l->p));
    }
    assert(limbs_are_below(r, PRODUCT_BOUND * l->p));
}

/* The map of operands that an endomorphism needs: here, Frobenius's. */
static void lanes_map_init(struct lanes_field *l, const union element *beta,
                           const struct odd_field *f)
{
    (void)beta;
    for (size_t i = 0; i < LIMBS; i++) {
        l->frobenius_factor[i] =
            multiplier_vartime(f->extension.frobenius[0].factor[i], &f->extension);
        l->frobenius_target[i] = f->extension.frobenius[0].target[i];
    }
}

static inline void lanes_map(lanes *a, const struct lanes_field *l)
{
    const lanes source = *a;

    for (size_t i = 0; i < LIMBS; i++)
        a->limb[l->frobenius_target[i]] =
            times_constant(source.limb[i], &l->frobenius_factor[i], l);
    assert(is_operand(&source, l) && is_operand(a, l));
}
