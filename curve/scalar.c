/* Private keys and nonces as bytes. */
#include "curve/engine.h"

enum refusal group_decode_scalar(const struct group *group, struct number *scalar,
                                 const uint8_t *bytes, size_t size)
{
    uint64_t excess = 0;

    for (; size > NUMBER_BYTES; size--)
        excess |= *bytes++;
    words_from_bytes(scalar->word, NUMBER_WORDS, bytes, size);
    if (ct_reveal(ct_is_zero(excess) & ~number_is_zero(scalar) &
                  number_is_less(scalar, &group->order.value)))
        return ACCEPTED;
    ct_wipe(scalar, sizeof *scalar);
    return REFUSED_SCALAR_RANGE;
}

void group_encode_scalar(const struct group *group, uint8_t *bytes, const struct number *scalar)
{
    words_to_bytes(bytes, group->sizes.scalar_bytes, scalar->word);
}

size_t group_scalar_seed_bytes(const struct group *group)
{
    return group->sizes.scalar_bytes + 8;
}

bool group_scalar_from_seed(const struct group *group, struct number *scalar, const uint8_t *seed)
{
    uint64_t wide[SCALAR_SEED_BYTES_MAX / 8];
    size_t size = group_scalar_seed_bytes(group);

    words_from_bytes(wide, COUNT_OF(wide), seed, size);
    if (group->curve->family == FAMILY_MODP) /* modulo a power of 2 */
        words_from_bytes(scalar->word, NUMBER_WORDS, seed + 8, size - 8);
    else
        mod_reduce(scalar, wide, (size + 7) / 8, &group->order);
    group_wipe_stack(group);
    ct_wipe(wide, sizeof wide);
    return !ct_reveal(number_is_zero(scalar));
}
