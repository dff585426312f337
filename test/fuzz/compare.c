#include "test/fuzz/compare.h"

#include "curve/scheme/ecdh.h"
#include "test/fuzz/libcrypto.h"

#define ALL_FORMS (POINT_UNCOMPRESSED | POINT_COMPRESSED | POINT_HYBRID)

bool compare_decoding(const struct rivals *rivals, struct point *point, struct input bytes)
{
    const struct group *first = rivals->groups[0];
    enum refusal verdict = group_decode_point(first, point, bytes.data, bytes.size, ALL_FORMS);
    struct point other;

    for (size_t i = 1; i < rivals->count; i++) {
        REQUIRE(group_decode_point(rivals->groups[i], &other, bytes.data, bytes.size, ALL_FORMS) ==
                verdict);
        REQUIRE(verdict != ACCEPTED || group_points_equal(first, point, &other));
    }
    if (rivals->libcrypto) {
        REQUIRE(libcrypto_decode(rivals->libcrypto, &other, bytes) == (verdict == ACCEPTED));
        REQUIRE(verdict != ACCEPTED || group_points_equal(first, point, &other));
    }
    return verdict == ACCEPTED;
}

bool compare_verifying(const struct rivals *rivals, const struct signature *signature,
                       const struct point *key, struct input digest)
{
    bool verdict =
        ecdsa_verify_vartime(rivals->groups[0], signature, key, digest.data, digest.size);

    for (size_t i = 1; i < rivals->count; i++)
        REQUIRE(ecdsa_verify_vartime(rivals->groups[i], signature, key, digest.data, digest.size) ==
                verdict);
    REQUIRE(!rivals->libcrypto ||
            libcrypto_verify(rivals->libcrypto, signature, key, digest) == verdict);
    return verdict;
}

/* A field that is a scalar stands for itself, so that extreme ones can be tried. */
static bool take_scalar(const struct group *group, struct number *scalar, struct input *input)
{
    struct input field = take_field(input);
    uint8_t seed[UINT8_MAX] = {0};

    memcpy(seed, field.data, field.size);
    return group_decode_scalar(group, scalar, field.data, field.size) == ACCEPTED ||
           group_scalar_from_seed(group, scalar, seed);
}

/* False if libcrypto has no such group. */
static bool their_multiple(const struct rivals *rivals, struct point *r, const struct number *k,
                           const struct point *point)
{
    if (rivals->curve->family == FAMILY_MODP)
        libcrypto_power(rivals->curve, r, k, point);
    else if (rivals->libcrypto)
        libcrypto_multiply(rivals->libcrypto, r, k, point);
    else
        return false;
    return true;
}

static void compare_public_keys(const struct rivals *rivals, struct point *point,
                                const struct number *key)
{
    struct point other;

    group_public_key(rivals->groups[0], point, key);
    for (size_t i = 1; i < rivals->count; i++) {
        group_public_key(rivals->groups[i], &other, key);
        REQUIRE(group_points_equal(rivals->groups[0], point, &other));
    }
    REQUIRE(!their_multiple(rivals, &other, key, NULL) ||
            group_points_equal(rivals->groups[0], point, &other));
}

static void compare_secrets(const struct rivals *rivals, const uint8_t *expected,
                            const struct number *key, const struct point *peer)
{
    size_t size = group_sizes(rivals->groups[0])->element_bytes;
    uint8_t secret[ELEMENT_BYTES_MAX];
    struct point shared;

    for (size_t i = 0; i < rivals->count; i++) {
        ecdh_derive(rivals->groups[i], secret, key, peer);
        REQUIRE(memcmp(secret, expected, size) == 0);
    }
    if (their_multiple(rivals, &shared, key, peer)) {
        words_to_bytes(secret, size, shared.residue);
        REQUIRE(memcmp(secret, expected, size) == 0);
    }
}

static bool compare_signing(const struct rivals *rivals, struct signature *signature,
                            const struct number *key, const struct number *nonce,
                            struct input digest)
{
    bool is_signed = ecdsa_sign(rivals->groups[0], signature, key, nonce, digest.data, digest.size);
    struct signature other;

    for (size_t i = 1; i < rivals->count; i++) {
        REQUIRE(ecdsa_sign(rivals->groups[i], &other, key, nonce, digest.data, digest.size) ==
                is_signed);
        REQUIRE(memcmp(signature, &other, sizeof other) == 0);
    }
    return is_signed;
}

void compare_computing(const struct rivals *rivals, struct input input)
{
    struct group *first = rivals->groups[0];
    struct number key, peer_key;
    struct point point, peer;
    struct signature signature;
    uint8_t secret[ELEMENT_BYTES_MAX];

    if (!take_scalar(first, &key, &input) || !take_scalar(first, &peer_key, &input))
        return;
    compare_public_keys(rivals, &point, &key);
    group_public_key(first, &peer, &peer_key);
    ecdh_derive(first, secret, &peer_key, &point);
    compare_secrets(rivals, secret, &key, &peer);

    struct input digest = take_field(&input);
    if (rivals->curve->family != FAMILY_MODP &&
        compare_signing(rivals, &signature, &key, &peer_key, digest))
        REQUIRE(compare_verifying(rivals, &signature, &point, digest));
}
