/* Points, private keys and nonces as bytes. */
#include "curve/encoding.h"

enum refusal group_decode_point(const struct group *group, struct point *point,
                                const uint8_t *bytes, size_t size, unsigned forms)
{
    return group->encoding->decode_point(group, point, bytes, size, forms);
}

size_t group_encode_point(const struct group *group, uint8_t *bytes, const struct point *point,
                          enum point_form form)
{
    return group->encoding->encode_point(group, bytes, point, form);
}

bool group_points_equal(const struct group *group, const struct point *a, const struct point *b)
{
    return group->encoding->points_equal(group, a, b);
}

enum refusal group_prove_point_vartime(const struct group *group, const struct point *point)
{
    return group->encoding->prove_point_vartime(group, point);
}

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
    group->encoding->reduce(scalar, wide, (size + 7) / 8, &group->order);
    group_wipe_stack(group);
    ct_wipe(wide, sizeof wide);
    return !ct_reveal(number_is_zero(scalar));
}
