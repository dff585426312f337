#include "curve/scheme/xdh.h"

#include "curve/edwards/engine.h"

size_t xdh_bytes(const struct edwards_curve *curve)
{
    return (curve->field_bits + 7) / 8;
}

/* On the Edwards curve, which has the table. */
NEVER_INLINE void multiply_generator(struct edwards_group *group, uint8_t *public_key,
                                     const uint8_t *private_key)
{
    struct number k, u;

    edwards_clamp(&k, group->curve, private_key);
    mod_reduce_short(&k, &k, &group->order);
    group->engine->mul_base_u(group, edwards_group_table(group), &u, &k);
    words_to_little_endian(public_key, xdh_bytes(group->curve), u.word);
    ct_wipe(&k, sizeof k);
}

void xdh_public_key(struct edwards_group *group, uint8_t *public_key, const uint8_t *private_key)
{
    multiply_generator(group, public_key, private_key);
    edwards_group_wipe_stack(group);
    ct_declassify(public_key, xdh_bytes(group->curve));
}

/* Returns a mask: whether the secret is zero. */
NEVER_INLINE uint64_t multiply_peer(const struct edwards_group *group, uint8_t *secret,
                                    const uint8_t *private_key, const uint8_t *peer)
{
    struct number k, u;

    edwards_clamp(&k, group->curve, private_key);
    number_from_little_endian(&u, peer, group->curve->field_bits);
    group->engine->mul_u(&u, &k, &u);
    words_to_little_endian(secret, xdh_bytes(group->curve), u.word);
    uint64_t is_zero = number_is_zero(&u);
    ct_wipe(&k, sizeof k);
    ct_wipe(&u, sizeof u);
    return is_zero;
}

bool xdh_derive(const struct edwards_group *group, uint8_t *secret, const uint8_t *private_key,
                const uint8_t *peer)
{
    uint64_t is_zero = multiply_peer(group, secret, private_key, peer);

    edwards_group_wipe_stack(group);
    return !ct_reveal(is_zero);
}
