#include "curve/scheme/ecdh.h"

#include "curve/engine.h"

NEVER_INLINE void derive(const struct group *group, uint8_t *secret, const struct number *key,
                         const struct point *peer)
{
    struct point shared;

    group->engine->mul(group, &shared, key, peer);
    words_to_bytes(secret, group->sizes.element_bytes, shared.residue); /* which overlays x */
    ct_wipe(&shared, sizeof shared);
}

void ecdh_derive(const struct group *group, uint8_t *secret, const struct number *key,
                 const struct point *peer)
{
    derive(group, secret, key, peer);
    group_wipe_stack(group);
}

/* The peer has order n, so h can go into the scalar. */
void ecdh_derive_with_cofactor(const struct group *group, uint8_t *secret, const struct number *key,
                               const struct point *peer)
{
    struct number scaled;

    mod_reduce(&scaled, group->curve->h.word, NUMBER_WORDS, &group->order);
    mod_to_montgomery(&scaled, &scaled, &group->order);
    mod_mul(&scaled, &scaled, key, &group->order);
    ecdh_derive(group, secret, &scaled, peer);
    ct_wipe(&scaled, sizeof scaled);
}
