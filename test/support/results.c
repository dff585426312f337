#include "test/support/results.h"

#include "curve/scheme/ecdh.h"

struct results results_of(struct group *group, const struct number *key)
{
    static const uint8_t digest[] = "digest";
    struct results r = {0};
    struct point point;

    group_public_key(group, &point, key);
    group_encode_point(group, r.public_key, &point, POINT_UNCOMPRESSED);
    r.is_in_subgroup = group_prove_point_vartime(group, &point) == ACCEPTED;
    ecdh_derive(group, r.secret, key, &point);
    if (group_curve(group)->family != FAMILY_MODP) {
        r.is_signed = ecdsa_sign(group, &r.signature, key, key, digest, sizeof digest);
        r.is_verified = ecdsa_verify_vartime(group, &r.signature, &point, digest, sizeof digest);
    }
    return r;
}
