/* Diffie-Hellman modulo a safe prime. Its only elements of small order are 1 and p - 1, so a range
 * check is enough for a peer's value: outside the subgroup it can reveal one bit of the key. */
#include "curve/encoding.h"

#define EXPONENT_BITS 256

static const uint64_t one[RESIDUE_WORDS] = {1};

/* `order.value` is the bound on private exponents. */
static bool setup(struct group *group)
{
    words_from_hex_vartime(group->safe_prime, RESIDUE_WORDS, group->curve->safe_prime);
    group->generator.residue[0] = group->curve->gx.word[0];
    group->order.value.word[EXPONENT_BITS / 64] = 1;
    group->sizes.order_bits = EXPONENT_BITS;
    group->sizes.scalar_bytes = EXPONENT_BITS / 8;
    group->sizes.element_bytes = (words_length_vartime(group->safe_prime, RESIDUE_WORDS) + 7) / 8;
    return true;
}

static bool is_in_range(const struct group *group, const struct point *point)
{
    size_t words = group->sizes.element_bytes / 8;
    uint64_t minus_one[RESIDUE_WORDS];

    words_sub(minus_one, group->safe_prime, one, words);
    return words_are_less(one, point->residue, words) &&
           words_are_less(point->residue, minus_one, words);
}

static enum refusal decode_point(const struct group *group, struct point *point,
                                 const uint8_t *bytes, size_t size, unsigned forms)
{
    (void)forms;
    if (size != group->sizes.element_bytes)
        return REFUSED_POINT_LENGTH;
    words_from_bytes(point->residue, RESIDUE_WORDS, bytes, size);
    return is_in_range(group, point) ? ACCEPTED : REFUSED_RESIDUE_RANGE;
}

static size_t encode_point(const struct group *group, uint8_t *bytes, const struct point *point,
                           enum point_form form)
{
    (void)form;
    if (bytes)
        words_to_bytes(bytes, group->sizes.element_bytes, point->residue);
    return group->sizes.element_bytes;
}

static bool points_equal(const struct group *group, const struct point *a, const struct point *b)
{
    return words_are_equal(a->residue, b->residue, group->sizes.element_bytes / 8);
}

static enum refusal prove_point_vartime(const struct group *group, const struct point *point)
{
    if (!is_in_range(group, point))
        return REFUSED_RESIDUE_RANGE;
    return group->engine->order_divides_n_vartime(group, point) ? ACCEPTED : REFUSED_POINT_SUBGROUP;
}

static void reduce(struct number *r, const uint64_t *wide, size_t words,
                   const struct modulus *order)
{
    (void)words, (void)order;
    *r = (struct number){0};
    memcpy(r->word, wide, EXPONENT_BITS / 8);
}

const struct encoding modp_encoding = {
    .setup = setup,
    .decode_point = decode_point,
    .encode_point = encode_point,
    .points_equal = points_equal,
    .prove_point_vartime = prove_point_vartime,
    .reduce = reduce,
};

void modp_power_of_generator(const struct group *group, const void *table, struct point *r,
                             const struct number *k, bool with_y)
{
    (void)table, (void)with_y;
    *r = group->generator;
    group->engine->mul(group, r, k, r);
}
