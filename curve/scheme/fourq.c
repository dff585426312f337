#include "curve/scheme/fourq.h"

#include "curve/edwards/engine.h"

#define SCALAR_BITS ((size_t)8 * FOURQ_BYTES)

/* The top bit of the first coefficient that is not 0. */
static uint64_t sign_of(const struct number *x)
{
    return ct_select(words_are_zero(x->word, 2), x->word[3], x->word[1]) >> 62;
}

static void encode(uint8_t *bytes, const struct affine_point *point)
{
    words_to_little_endian(bytes, FOURQ_BYTES, point->y.word);
    bytes[FOURQ_BYTES - 1] |= (uint8_t)(sign_of(&point->x) << 7);
}

/* Returns a mask. No other point has y = 1. */
static uint64_t is_identity(const struct affine_point *point)
{
    return number_is_equal(&point->y, &(struct number){{1}});
}

enum refusal fourq_decode_vartime(const struct edwards_group *group, struct affine_point *point,
                                  const uint8_t *bytes, size_t size)
{
    const uint64_t *p = group->curve->p.word;
    struct number y, roots[2];

    if (size != FOURQ_BYTES)
        return REFUSED_POINT_LENGTH;
    number_from_little_endian(&y, bytes, SCALAR_BITS - 1);
    if (!words_are_less(y.word, p, 2) || !words_are_less(y.word + 2, p, 2))
        return REFUSED_POINT_RANGE;
    if (!group->engine->four_way.lift_vartime(roots, &y))
        return REFUSED_POINT_OFF_CURVE;
    const uint64_t sign = bytes[FOURQ_BYTES - 1] >> 7;
    const struct number *x = &roots[sign_of(&roots[0]) != sign];

    if (sign_of(x) != sign) /* as 0 has only one */
        return REFUSED_POINT_SIGN;
    *point = (struct affine_point){*x, y};
    return ACCEPTED;
}

static void read_scalar(struct number *r, const struct edwards_group *group, const uint8_t *bytes)
{
    number_from_little_endian(r, bytes, SCALAR_BITS);
    mod_reduce_short(r, r, &group->order);
}

NEVER_INLINE void multiply_generator(struct edwards_group *group, struct affine_point *point,
                                     const uint8_t *key)
{
    struct number k;

    read_scalar(&k, group, key);
    group->engine->four_way.mul_base(group, edwards_group_table(group), point, &k);
    ct_wipe(&k, sizeof k);
}

void fourq_public_key(struct edwards_group *group, struct affine_point *point, uint8_t *bytes,
                      const uint8_t *key)
{
    multiply_generator(group, point, key);
    edwards_group_wipe_stack(group);
    ct_declassify(point, sizeof *point);
    encode(bytes, point);
}

/* Returns a mask: whether the product is the identity. */
NEVER_INLINE uint64_t multiply_peer(const struct edwards_group *group, uint8_t *secret,
                                    const uint8_t *key, const struct affine_point *peer)
{
    struct affine_point product;
    struct number k;

    number_from_little_endian(&k, key, SCALAR_BITS);
    group->engine->four_way.mul_cleared(group, &product, &k, peer);
    const uint64_t has_failed = is_identity(&product);

    product.y.word[0] &= ~has_failed;
    words_to_little_endian(secret, FOURQ_BYTES, product.y.word);
    ct_wipe(&k, sizeof k);
    ct_wipe(&product, sizeof product);
    return has_failed;
}

bool fourq_derive(const struct edwards_group *group, uint8_t *secret, const uint8_t *key,
                  const struct affine_point *peer)
{
    const uint64_t has_failed = multiply_peer(group, secret, key, peer);

    edwards_group_wipe_stack(group);
    return !ct_reveal(has_failed);
}

enum refusal schnorrq_check_key_vartime(const struct edwards_group *group,
                                        const struct affine_point *point)
{
    if (is_identity(point))
        return REFUSED_POINT_IDENTITY;
    return group->engine->four_way.is_in_subgroup_vartime(point) ? ACCEPTED
                                                                 : REFUSED_POINT_SUBGROUP;
}

NEVER_INLINE void write_response(const struct edwards_group *group, uint8_t *response,
                                 const uint8_t *key, const uint8_t *nonce, const uint8_t *challenge)
{
    struct number s, term;

    read_scalar(&term, group, challenge);
    mod_to_montgomery(&term, &term, &group->order);
    number_from_little_endian(&s, key, SCALAR_BITS);
    mod_mul(&term, &s, &term, &group->order);
    read_scalar(&s, group, nonce);
    mod_sub(&s, &s, &term, &group->order);
    words_to_little_endian(response, FOURQ_BYTES, s.word);
    ct_wipe(&term, sizeof term);
}

void schnorrq_respond(const struct edwards_group *group, uint8_t *signature, const uint8_t *key,
                      const uint8_t *nonce, const uint8_t *challenge)
{
    write_response(group, signature + FOURQ_BYTES, key, nonce, challenge);
    edwards_group_wipe_stack(group);
    ct_declassify(signature + FOURQ_BYTES, FOURQ_BYTES);
}

bool schnorrq_verify_vartime(struct edwards_group *group, const struct affine_point *public_key,
                             const uint8_t *signature, const uint8_t *challenge)
{
    uint8_t expected[FOURQ_BYTES];
    struct affine_point sum;
    struct number s, e;

    number_from_little_endian(&s, signature + FOURQ_BYTES, SCALAR_BITS);
    number_from_little_endian(&e, challenge, SCALAR_BITS);
    if (!number_is_less(&s, &group->order.value))
        return false;
    group->engine->four_way.mul_add(group, edwards_group_table(group), &sum, &s, &e, public_key);
    encode(expected, &sum);
    return memcmp(expected, signature, FOURQ_BYTES) == 0;
}
