/* A curve's field, then an encoded point. What is accepted has order n, and only one encoding in
 * each form. */
#include "test/fuzz/compare.h"

static void check_encodings(const struct rivals *rivals, const struct point *point,
                            struct input original)
{
    const struct group *group = rivals->groups[0];
    bool is_reproduced = false;

    for (unsigned form = POINT_UNCOMPRESSED; form <= POINT_HYBRID; form *= 2) {
        uint8_t bytes[ELEMENT_BYTES_MAX];
        size_t size = group_encode_point(group, bytes, point, form);
        struct point again;

        is_reproduced |= size == original.size && memcmp(bytes, original.data, size) == 0;
        REQUIRE(group_decode_point(group, &again, bytes, size, form) == ACCEPTED);
        REQUIRE(group_points_equal(group, point, &again));
    }
    REQUIRE(is_reproduced);
}

static void check(const struct rivals *rivals, struct input bytes)
{
    struct point point;

    if (!compare_decoding(rivals, &point, bytes))
        return;
    check_encodings(rivals, &point, bytes);
    REQUIRE(rivals->curve->family == FAMILY_MODP ||
            group_prove_point_vartime(rivals->groups[rivals->count > 1], &point) == ACCEPTED);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {data, size};
    const struct rivals *rivals = take_rivals(&input);

    check(rivals, input);

    /* Again as a compressed point of the right length, which needs no seed to be on the curve. */
    size_t width = group_sizes(rivals->groups[0])->element_bytes;
    size_t kept = input.size < width ? input.size : width;
    uint8_t compressed[1 + ELEMENT_BYTES_MAX] = {2 + size % 2};
    bool is_modp = rivals->curve->family == FAMILY_MODP;

    memcpy(compressed + 1 + width - kept, input.data + input.size - kept, kept);
    check(rivals, (struct input){compressed + is_modp, width + !is_modp});
    return 0;
}
