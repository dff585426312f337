#include "provider/native/ecdsa.h"

#include <openssl/evp.h>

#include "provider/core/report.h"
#include "provider/native/nonce.h"
#include "provider/native/signature_der.h"

bool ecdsa_key_can_choose_nonce(const struct key *key, const struct signing *signing, int reason)
{
    return signing->nonce_type == NONCE_RANDOM || signing->digest ||
           FAIL(key->provider, reason, "nonce-type 1 needs the name of the digest");
}

static bool sign(const struct group_key *key, struct signing *signing, struct signature *signature,
                 struct bytes digest)
{
    if (signing->nonce_type == NONCE_DETERMINISTIC)
        return sign_with_deterministic_nonce(key, signing->digest, signature, digest);
    if (!signing->scratch)
        signing->scratch = EVP_MD_CTX_new();
    return signing->scratch && sign_with_random_nonce(key, signing->scratch, signature, digest);
}

bool ecdsa_key_sign(const struct key *key, struct signing *signing, uint8_t *der, size_t *size,
                    struct bytes digest)
{
    struct signature signature;

    if (!ecdsa_key_can_choose_nonce(key, signing, PROV_R_MISSING_MESSAGE_DIGEST) ||
        !sign(as_group_key(key), signing, &signature, digest))
        return false;
    *size = signature_to_der(der, &signature);
    return true;
}

int ecdsa_key_verify(const struct key *key, const struct signing *signing, struct bytes der,
                     struct bytes digest)
{
    const struct group_key *own = as_group_key(key);
    struct signature signature;

    if (!signing_expects(signing, key, digest.size))
        return 0;
    key_trace(key, "verify");
    if (!signature_from_der(&signature, der.data, der.size))
        return FAIL(key->provider, PROV_R_BAD_ENCODING,
                    "%s: the signature is not two positive integers in strict DER",
                    key->curve_name);
    return ecdsa_verify_vartime(own->group, &signature, &own->point, digest.data, digest.size) ||
           FAIL(key->provider, PROV_R_INVALID_DATA,
                "%s: the signature does not match the message and the key", key->curve_name);
}

bool ecdsa_key_lacks_identifier(const struct key *key, const EVP_MD *digest)
{
    return FAIL(key->provider, PROV_R_DIGEST_NOT_ALLOWED,
                "%s with %s has no algorithm identifier: use SHA-256, SHA-384 or SHA-512",
                key->curve_name, EVP_MD_get0_name(digest));
}
