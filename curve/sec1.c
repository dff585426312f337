/* The points of a curve: the encodings of SEC 1, section 2.3, and the checks on the way in. */
#include "curve/encoding.h"

enum prefix {
    PREFIX_IDENTITY = 0,
    PREFIX_COMPRESSED = 2, /* this and the hybrid prefix carry the compression bit */
    PREFIX_UNCOMPRESSED = 4,
    PREFIX_HYBRID = 6,
};

static bool setup(struct group *group)
{
    const struct curve *curve = group->curve;

    equation_init(&group->equation, curve, group->choice.backend);
    group->generator = (struct point){.x = curve->gx, .y = curve->gy};
    group->sizes.order_bits = number_length_vartime(&curve->n);
    group->sizes.scalar_bytes = (group->sizes.order_bits + 7) / 8;
    group->sizes.element_bytes = (number_length_vartime(&group->equation.largest_element) + 7) / 8;
    return modulus_init(&group->order, &curve->n, group->choice.backend);
}

static unsigned form_of(uint8_t prefix)
{
    if (prefix == PREFIX_UNCOMPRESSED)
        return POINT_UNCOMPRESSED;
    if ((prefix & ~1) == PREFIX_COMPRESSED)
        return POINT_COMPRESSED;
    return (prefix & ~1) == PREFIX_HYBRID ? POINT_HYBRID : 0;
}

static size_t encoded_size(const struct group *group, unsigned form)
{
    return 1 + group->sizes.element_bytes * (form == POINT_COMPRESSED ? 1 : 2);
}

static enum refusal decode_point(const struct group *group, struct point *point,
                                 const uint8_t *bytes, size_t size, unsigned forms)
{
    const struct equation *e = &group->equation;
    size_t width = group->sizes.element_bytes;

    if (size == 0)
        return REFUSED_POINT_LENGTH;
    if (size == 1 && bytes[0] == PREFIX_IDENTITY)
        return REFUSED_POINT_IDENTITY;
    unsigned form = form_of(bytes[0]), bit = bytes[0] & 1;
    if (!(form & forms))
        return REFUSED_POINT_FORM;
    if (size != encoded_size(group, form))
        return REFUSED_POINT_LENGTH;

    words_from_bytes(point->x.word, NUMBER_WORDS, bytes + 1, width);
    words_from_bytes(point->y.word, NUMBER_WORDS, bytes + 1 + width, size - 1 - width);
    if (!equation_has_in_range(e, point))
        return REFUSED_POINT_RANGE;
    if (form == POINT_COMPRESSED ? !e->lift_vartime(e, point, bit) : !e->holds_vartime(e, point))
        return REFUSED_POINT_OFF_CURVE;
    if (form == POINT_HYBRID && bit != e->compression_bit_vartime(e, point))
        return REFUSED_POINT_FORM;
    if (number_length_vartime(&group->curve->h) > 1 &&
        !group->engine->is_in_subgroup_vartime(group, point))
        return REFUSED_POINT_SUBGROUP;
    return ACCEPTED;
}

static size_t encode_point(const struct group *group, uint8_t *bytes, const struct point *point,
                           enum point_form form)
{
    size_t width = group->sizes.element_bytes, size = encoded_size(group, form);

    if (!bytes)
        return size;
    if (form == POINT_UNCOMPRESSED)
        bytes[0] = PREFIX_UNCOMPRESSED;
    else
        bytes[0] = (uint8_t)((form == POINT_HYBRID ? PREFIX_HYBRID : PREFIX_COMPRESSED) |
                             group->equation.compression_bit_vartime(&group->equation, point));
    words_to_bytes(bytes + 1, width, point->x.word);
    words_to_bytes(bytes + 1 + width, size - 1 - width, point->y.word);
    return size;
}

static bool points_equal(const struct group *group, const struct point *a, const struct point *b)
{
    size_t words = (group->sizes.element_bytes + 7) / 8;

    return words_are_equal(a->x.word, b->x.word, words) &&
           words_are_equal(a->y.word, b->y.word, words);
}

static enum refusal prove_point_vartime(const struct group *group, const struct point *point)
{
    if (!equation_has_in_range(&group->equation, point))
        return REFUSED_POINT_RANGE;
    if (!group->equation.holds_vartime(&group->equation, point))
        return REFUSED_POINT_OFF_CURVE;
    return group->engine->order_divides_n_vartime(group, point) ? ACCEPTED : REFUSED_POINT_SUBGROUP;
}

const struct encoding sec1_encoding = {
    .setup = setup,
    .decode_point = decode_point,
    .encode_point = encode_point,
    .points_equal = points_equal,
    .prove_point_vartime = prove_point_vartime,
    .reduce = mod_reduce,
};
