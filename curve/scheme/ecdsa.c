/* SEC 1, section 4.1. A Montgomery product with one operand in Montgomery form is a plain product,
 * which is how the scalars are multiplied here. */
#include "curve/scheme/ecdsa.h"

#include "curve/engine.h"

void ecdsa_truncate(const struct group *group, struct number *r, const uint8_t *bytes, size_t size)
{
    if (size > group->sizes.scalar_bytes)
        size = group->sizes.scalar_bytes;
    words_from_bytes(r->word, NUMBER_WORDS, bytes, size);
    if (8 * size > group->sizes.order_bits)
        words_shift_right(r->word, r->word, 8 * size - group->sizes.order_bits, NUMBER_WORDS);
}

void ecdsa_digest_to_scalar(const struct group *group, struct number *r, const uint8_t *digest,
                            size_t size)
{
    struct number reduced;

    ecdsa_truncate(group, r, digest, size); /* below 2n */
    uint64_t borrow = words_sub(reduced.word, r->word, group->order.value.word, NUMBER_WORDS);
    words_move_if(r->word, reduced.word, ~ct_mask(borrow), NUMBER_WORDS);
}

static uint64_t is_in_range(const struct group *group, const struct number *scalar)
{
    return ~number_is_zero(scalar) & number_is_less(scalar, &group->order.value);
}

static void reduce_x(const struct group *group, struct number *r, const struct number *x)
{
    mod_reduce(r, x->word, (group->sizes.element_bytes + 7) / 8, &group->order);
}

NEVER_INLINE void sign(const struct group *group, const void *table, struct signature *signature,
                       const struct number *key, const struct number *nonce, const struct number *e)
{
    const struct modulus *n = &group->order;
    struct number sum, inverse;
    struct point commitment;

    group->engine->mul_base(group, table, &commitment, nonce, false);
    reduce_x(group, &signature->r, &commitment.x);

    mod_to_montgomery(&sum, &signature->r, n);
    mod_mul(&sum, &sum, key, n);
    mod_add(&sum, &sum, e, n);
    mod_invert(&inverse, nonce, n);
    mod_to_montgomery(&inverse, &inverse, n);
    mod_mul(&signature->s, &inverse, &sum, n);

    ct_wipe(&commitment, sizeof commitment);
    ct_wipe(&sum, sizeof sum);
    ct_wipe(&inverse, sizeof inverse);
}

bool ecdsa_sign(struct group *group, struct signature *signature, const struct number *key,
                const struct number *nonce, const uint8_t *digest, size_t size)
{
    struct number e;

    if (!ct_reveal(is_in_range(group, nonce)))
        return false;
    ecdsa_digest_to_scalar(group, &e, digest, size);
    sign(group, group_table(group), signature, key, nonce, &e);
    group_wipe_stack(group);
    ct_declassify(signature, sizeof *signature);
    return !number_is_zero(&signature->r) && !number_is_zero(&signature->s);
}

/* The coordinates r, r + n, r + 2n and so on, or none if there may be too many. */
static void guess_x_vartime(const struct group *group, struct guesses *guesses,
                            const struct number *r)
{
    const struct number *largest = &group->equation.largest_element;
    unsigned bits = number_length_vartime(largest);
    size_t words = bits > group->order.bits ? (bits + 63) / 64 : group->order.words;
    struct number x = *r;

    guesses->count = 0;
    if (bits >= group->order.bits + GUESSES_LOG2)
        return;
    for (uint64_t carry = 0; !carry && !words_are_less(largest->word, x.word, words);) {
        guesses->x[guesses->count++] = x;
        carry = words_add(x.word, x.word, group->order.value.word, words);
    }
}

bool ecdsa_is_commitment_vartime(const struct group *group, const void *table,
                                 const struct number *u, const struct number *v,
                                 const struct point *key, const struct number *r)
{
    struct guesses guesses;
    struct point sum;

    guess_x_vartime(group, &guesses, r);
    if (!group->engine->mul_double_vartime(group, table, &sum, u, v, key, &guesses))
        return false;
    for (size_t i = 0; i < guesses.count; i++) /* cheaper than the reduction */
        if (memcmp(&sum.x, &guesses.x[i], sizeof sum.x) == 0)
            return true;
    reduce_x(group, &sum.x, &sum.x);
    return number_is_equal(&sum.x, r);
}

bool ecdsa_is_in_range_vartime(const struct group *group, const struct signature *signature)
{
    return is_in_range(group, &signature->r) && is_in_range(group, &signature->s);
}

bool ecdsa_verify_vartime(struct group *group, const struct signature *signature,
                          const struct point *key, const uint8_t *digest, size_t size)
{
    const struct modulus *n = &group->order;
    struct number inverse, u, v;

    if (!ecdsa_is_in_range_vartime(group, signature))
        return false;
    mod_invert_vartime(&inverse, &signature->s, n);
    mod_to_montgomery(&inverse, &inverse, n);
    ecdsa_digest_to_scalar(group, &u, digest, size);
    mod_mul(&u, &u, &inverse, n);
    mod_mul(&v, &signature->r, &inverse, n);
    return ecdsa_is_commitment_vartime(group, group_table(group), &u, &v, key, &signature->r);
}
