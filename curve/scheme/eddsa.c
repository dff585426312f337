#include "curve/scheme/eddsa.h"

#include "curve/edwards/engine.h"
#include "curve/edwards/lattice.h"

#define HASH_WORDS ((2 * EDDSA_BYTES_MAX + 7) / 8)

size_t eddsa_bytes(const struct edwards_curve *curve)
{
    return curve->field_bits / 8 + 1;
}

static void scalar_from_hash(struct number *r, const struct edwards_group *group,
                             const uint8_t *hash)
{
    const size_t size = 2 * eddsa_bytes(group->curve);
    uint64_t words[HASH_WORDS];

    words_from_little_endian(words, HASH_WORDS, hash, size);
    mod_reduce(r, words, (size + 7) / 8, &group->order);
    ct_wipe(words, sizeof words);
}

/* Encodes kG, and wipes k. */
static void write_multiple(struct edwards_group *group, uint8_t *bytes, struct number *k)
{
    const size_t size = eddsa_bytes(group->curve);
    struct compressed_point point;

    group->engine->mul_base(group, edwards_group_table(group), &point, k);
    words_to_little_endian(bytes, size, point.y.word);
    bytes[size - 1] |= (uint8_t)(point.x_parity << 7);
    ct_wipe(k, sizeof *k);
    ct_declassify(bytes, size);
}

NEVER_INLINE void write_public_key(struct edwards_group *group, uint8_t *public_key,
                                   const uint8_t *key_hash)
{
    struct number key;

    edwards_clamp(&key, group->curve, key_hash);
    mod_reduce_short(&key, &key, &group->order);
    write_multiple(group, public_key, &key);
}

void eddsa_public_key(struct edwards_group *group, uint8_t *public_key, const uint8_t *key_hash)
{
    write_public_key(group, public_key, key_hash);
    edwards_group_wipe_stack(group);
}

NEVER_INLINE void write_commitment(struct edwards_group *group, uint8_t *signature,
                                   const uint8_t *nonce_hash)
{
    struct number nonce;

    scalar_from_hash(&nonce, group, nonce_hash);
    write_multiple(group, signature, &nonce);
}

void eddsa_commit(struct edwards_group *group, uint8_t *signature, const uint8_t *nonce_hash)
{
    write_commitment(group, signature, nonce_hash);
    edwards_group_wipe_stack(group);
}

NEVER_INLINE void write_response(const struct edwards_group *group, uint8_t *response,
                                 const uint8_t *key_hash, const uint8_t *nonce_hash,
                                 const uint8_t *challenge_hash)
{
    struct number key, nonce, s;

    edwards_clamp(&key, group->curve, key_hash);
    scalar_from_hash(&nonce, group, nonce_hash);
    scalar_from_hash(&s, group, challenge_hash);
    mod_to_montgomery(&s, &s, &group->order);
    mod_mul(&s, &key, &s, &group->order);
    mod_add(&s, &s, &nonce, &group->order);
    words_to_little_endian(response, eddsa_bytes(group->curve), s.word);
    ct_wipe(&key, sizeof key);
    ct_wipe(&nonce, sizeof nonce);
}

void eddsa_respond(const struct edwards_group *group, uint8_t *signature, const uint8_t *key_hash,
                   const uint8_t *nonce_hash, const uint8_t *challenge_hash)
{
    const size_t size = eddsa_bytes(group->curve);

    write_response(group, signature + size, key_hash, nonce_hash, challenge_hash);
    edwards_group_wipe_stack(group);
    ct_declassify(signature + size, size);
}

/* False if the bytes are refused whatever the curve says of y. */
static bool read_point_vartime(struct compressed_point *point, const struct edwards_curve *curve,
                               const uint8_t *bytes, bool in_any_encoding)
{
    const size_t size = eddsa_bytes(curve);
    struct number negated;

    number_from_little_endian(&point->y, bytes, 8 * size - 1);
    point->x_parity = bytes[size - 1] >> 7;
    if (in_any_encoding)
        return true;
    words_sub(negated.word, curve->p.word, point->y.word, NUMBER_WORDS);
    bool has_zero_x = number_is_word_vartime(&point->y, 1) || number_is_word_vartime(&negated, 1);
    return number_is_less(&point->y, &curve->p) &&
           !(has_zero_x && (point->x_parity || curve->refuses_zero_x));
}

/* With vh = u, the equation times v is (vS)G - vR - uA = 0, where u and v have half the bits. That
 * changes no verdict, even on points with a part of small order: the congruence holds modulo the
 * whole curve's order, and v, being odd and below n, is coprime to that. */
bool eddsa_verify_vartime(struct edwards_group *group, const uint8_t *public_key,
                          const uint8_t *signature, const uint8_t *challenge_hash)
{
    const struct edwards_curve *curve = group->curve;
    const size_t size = eddsa_bytes(curve);
    struct compressed_point points[2], *r = &points[0], *key = &points[1];
    struct number s, h, curve_order = {0};
    struct short_multiple multiple;

    number_from_little_endian(&s, signature + size, 8 * size);
    if (!number_is_less(&s, &curve->n) || !read_point_vartime(r, curve, signature, false) ||
        !read_point_vartime(key, curve, public_key, curve->takes_any_encoding_of_key))
        return false;

    scalar_from_hash(&h, group, challenge_hash);
    words_add_product(curve_order.word, curve->n.word, 1U << curve->cofactor_log2, NUMBER_WORDS);
    short_multiple_vartime(&multiple, &h, &curve_order);
    mod_to_montgomery(&s, &s, &group->order);
    mod_mul(&s, &s, &multiple.multiplier, &group->order);
    r->x_parity ^= 1;
    key->x_parity ^= !multiple.negative;
    return group->engine->sum_vanishes_vartime(
        edwards_group_table(group), &s, points,
        (struct number[]){multiple.multiplier, multiple.remainder});
}
