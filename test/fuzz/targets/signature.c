/* Fields for a curve, a public key and a digest, then a signature. Our DER reader and verifiers
 * must agree with libcrypto's. */
#include <openssl/err.h>

#include "provider/native/signature_der.h"
#include "test/fuzz/compare.h"
#include "test/support/support.h"

static bool take_number(struct number *number, const BIGNUM *value)
{
    if (BN_is_negative(value) || BN_num_bits(value) > NUMBER_BITS)
        return false;
    *number = number_from_bignum(value);
    return true;
}

static bool libcrypto_from_der(struct signature *signature, struct input der)
{
    const uint8_t *next = der.data;
    ECDSA_SIG *pair = d2i_ECDSA_SIG(NULL, &next, (long)der.size);
    uint8_t *strict = NULL;
    bool is_read = pair && i2d_ECDSA_SIG(pair, &strict) == (int)der.size &&
                   memcmp(strict, der.data, der.size) == 0 &&
                   take_number(&signature->r, ECDSA_SIG_get0_r(pair)) &&
                   take_number(&signature->s, ECDSA_SIG_get0_s(pair));

    OPENSSL_free(strict);
    ECDSA_SIG_free(pair);
    ERR_clear_error();
    return is_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {data, size};
    const struct rivals *rivals = take_rivals(&input);
    struct input public_key = take_field(&input), digest = take_field(&input);
    struct signature ours, theirs;
    struct point point;

    bool is_read = signature_from_der(&ours, input.data, input.size);
    REQUIRE(is_read == libcrypto_from_der(&theirs, input));
    if (!is_read || rivals->curve->family == FAMILY_MODP)
        return 0;
    REQUIRE(memcmp(&ours, &theirs, sizeof ours) == 0);
    if (group_decode_point(rivals->groups[0], &point, public_key.data, public_key.size,
                           POINT_UNCOMPRESSED | POINT_COMPRESSED) == ACCEPTED)
        compare_verifying(rivals, &ours, &point, digest);
    return 0;
}
