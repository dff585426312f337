/* ECDSA on a digest, or on a message that it hashes. */
#include <openssl/evp.h>

#include "provider/algorithms.h"
#include "provider/codec/asn1.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/core/versions.h"
#include "provider/native/nonce.h"
#include "provider/native/signature_der.h"

#define PARAM_NONCE_TYPE "nonce-type" /* the headers of 3.0 lack it */

enum nonce_type {
    NONCE_RANDOM,
    NONCE_DETERMINISTIC,
};

struct signer {
    struct provider *provider;
    struct key *key;
    struct {                /* owns nothing */
        size_t digest_size; /* 0: any */
        unsigned nonce_type;
        bool is_hashing; /* so the digest may not change */
    } plain;
    char *query; /* for the digest of a message */
    EVP_MD *digest;
    EVP_MD_CTX *message, *nonce_hash;
};

static void freectx(void *context)
{
    struct signer *signer = context;

    EVP_MD_CTX_free(signer->message);
    EVP_MD_CTX_free(signer->nonce_hash);
    EVP_MD_free(signer->digest);
    OPENSSL_free(signer->query);
    key_free(signer->key);
    OPENSSL_free(signer);
}

static void *newctx(void *provctx, const char *query)
{
    struct signer *signer = OPENSSL_zalloc(sizeof *signer);

    if (!signer)
        return NULL;
    signer->provider = provctx;
    if (!query_for_digests(query) || (signer->query = OPENSSL_strdup(query)))
        return signer;
    freectx(signer);
    return NULL;
}

static void *dupctx(void *context)
{
    const struct signer *original = context;
    struct signer *copy = newctx(original->provider, original->query);

    if (!copy)
        return NULL;
    copy->key = key_hold(original->key);
    copy->plain = original->plain;
    if (original->digest && EVP_MD_up_ref(original->digest))
        copy->digest = original->digest;
    if (copy->digest == original->digest &&
        (!original->plain.is_hashing || ((copy->message = EVP_MD_CTX_new()) &&
                                         EVP_MD_CTX_copy_ex(copy->message, original->message))))
        return copy;
    freectx(copy);
    return NULL;
}

static bool may_use(const struct signer *signer, const EVP_MD *digest, const char *name)
{
    const struct provider *provider = signer->provider;
    int least = key_is_ec(signer->key) && !openssl_wants_plain_digests() ? 0 : 1;

    if (!digest)
        return FAIL(provider, PROV_R_INVALID_DIGEST, "the digest %s is not available", name);
    if (EVP_MD_get_size(digest) < least || EVP_MD_get_size(digest) > EVP_MAX_MD_SIZE)
        return FAIL(provider, PROV_R_INVALID_DIGEST, "the digest %s has no fixed size", name);
    return digest_is_not_xof(provider, digest) &&
           (!signer->plain.is_hashing || EVP_MD_is_a(digest, EVP_MD_get0_name(signer->digest)) ||
            FAIL(provider, PROV_R_DIGEST_NOT_ALLOWED, "the digest cannot change in mid-message"));
}

static bool set_digest(struct signer *signer, const char *name, const char *query)
{
    EVP_MD *digest = EVP_MD_fetch(signer->provider->libctx, name, query);
    bool is_usable = may_use(signer, digest, name);

    if (!is_usable || signer->plain.is_hashing) {
        EVP_MD_free(digest);
        return is_usable;
    }
    EVP_MD_free(signer->digest);
    signer->digest = digest;
    signer->plain.digest_size = (size_t)EVP_MD_get_size(digest);
    return true;
}

static bool set_digest_size(struct signer *signer, const OSSL_PARAM *param)
{
    size_t size;

    if (!OSSL_PARAM_get_size_t(param, &size))
        return false;
    if (signer->plain.is_hashing && size != signer->plain.digest_size)
        return FAIL(signer->provider, PROV_R_INVALID_DIGEST_LENGTH,
                    "the digest's size cannot change in mid-message");
    signer->plain.digest_size = size;
    return true;
}

/* OpenSSL's `ECDSA` takes any other number for a random nonce. */
static bool set_nonce_type(struct signer *signer, const OSSL_PARAM *param)
{
    unsigned type;

    if (!OSSL_PARAM_get_uint(param, &type) ||
        (type > NONCE_DETERMINISTIC && !key_is_ec(signer->key)))
        return FAIL(signer->provider, PROV_R_INVALID_DATA,
                    "nonce-type must be 0 (random) or 1 (RFC 6979)");
    signer->plain.nonce_type = type;
    return true;
}

static bool set_named_digest(struct signer *signer, const OSSL_PARAM *name,
                             const OSSL_PARAM params[])
{
    struct digest_name digest;

    return param_read_digest_name(
               name, OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_PROPERTIES), &digest) &&
           set_digest(signer, digest.name, digest.properties);
}

#define SETTABLE(PLAIN, CALL)                                                                      \
    CALL(uint, PARAM_NONCE_TYPE, set_nonce_type(signer, param))                                    \
    CALL(utf8_string, OSSL_SIGNATURE_PARAM_DIGEST, set_named_digest(signer, param, params))        \
    CALL(size_t, OSSL_SIGNATURE_PARAM_DIGEST_SIZE, set_digest_size(signer, param))                 \
    CALL(utf8_string, OSSL_SIGNATURE_PARAM_PROPERTIES, true /* only beside the digest */)          \
    CALL(uint, OSSL_SIGNATURE_PARAM_KAT, true /* OpenSSL only draws the nonce earlier */)

#define GETTABLE(PLAIN, CALL)                                                                      \
    CALL(octet_string, OSSL_SIGNATURE_PARAM_ALGORITHM_ID,                                          \
         asn1_answer_signature_algorithm(signer->key, signer->digest, param))                      \
    PLAIN(size_t, OSSL_SIGNATURE_PARAM_DIGEST_SIZE, signer->plain.digest_size)                     \
    PLAIN(utf8_string, OSSL_SIGNATURE_PARAM_DIGEST, digest_name_of(signer->digest))                \
    PLAIN(uint, PARAM_NONCE_TYPE, signer->plain.nonce_type)

DEFINE_CONTEXT_PARAMS(signer, SETTABLE, GETTABLE)

/* The parameters of the hash that a message goes through. */
static int get_hash_params(void *context, OSSL_PARAM params[])
{
    const struct signer *signer = context;

    return signer->message && EVP_MD_CTX_get_params(signer->message, params);
}

static int set_hash_params(void *context, const OSSL_PARAM params[])
{
    const struct signer *signer = context;

    return signer->message && EVP_MD_CTX_set_params(signer->message, params);
}

static const OSSL_PARAM *gettable_hash_params(void *context)
{
    return EVP_MD_gettable_ctx_params(((const struct signer *)context)->digest);
}

static const OSSL_PARAM *settable_hash_params(void *context)
{
    return EVP_MD_settable_ctx_params(((const struct signer *)context)->digest);
}

/* Without a key, a context starts again with the one it has. */
static int init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct signer *signer = context;
    struct key *former = signer->key;

    if (keydata) {
        signer->key = key_hold(keydata);
        key_free(former);
    }
    if (!signer->key)
        return FAIL(signer->provider, PROV_R_NO_KEY_SET, "there is no key to use");
    signer->plain.is_hashing = false;
    return set_params(signer, params);
}

static bool has_digest_size(const struct signer *signer, size_t size)
{
    return signer->plain.digest_size == 0 || size == signer->plain.digest_size ||
           FAIL(signer->provider, PROV_R_INVALID_DIGEST_LENGTH,
                "the digest has %zu bytes instead of %zu", size, signer->plain.digest_size);
}

static bool sign_digest(struct signer *signer, struct signature *signature, const uint8_t *digest,
                        size_t size)
{
    const struct key *key = signer->key;

    if (signer->plain.nonce_type != NONCE_RANDOM && !signer->digest)
        return FAIL(key->provider,
                    key_is_ec(key) ? EC_REASON(EC_R_INVALID_DIGEST) : PROV_R_MISSING_MESSAGE_DIGEST,
                    "nonce-type 1 needs the name of the digest");
    if (signer->plain.nonce_type == NONCE_DETERMINISTIC)
        return sign_with_deterministic_nonce(key, signer->digest, signature, digest, size);
    if (!signer->nonce_hash)
        signer->nonce_hash = EVP_MD_CTX_new();
    return signer->nonce_hash &&
           sign_with_random_nonce(key, signer->nonce_hash, signature, digest, size);
}

static int sign(void *context, unsigned char *der, size_t *der_size, size_t room,
                const unsigned char *digest, size_t size)
{
    struct signer *signer = context;
    const struct key *key = signer->key;
    size_t needed = signature_size_max(group_sizes(key->group));
    struct signature signature;

    if (!der) {
        *der_size = needed;
        return 1;
    }
    if (room < needed)
        return FAIL(key->provider, PROV_R_OUTPUT_BUFFER_TOO_SMALL, "a signature needs %zu bytes",
                    needed);
    if (!key_needs_private(key) || !has_digest_size(signer, size))
        return 0;
    key_trace(key, "sign");
    if (!sign_digest(signer, &signature, digest, size))
        return 0;
    *der_size = signature_to_der(der, &signature);
    return 1;
}

/* As OpenSSL's `ECDSA`: no error for a digest's size or a mismatch, -1 for bad DER, and one reason
 * for a number out of range. Programs tell a wrong signature from a fault by that. */
static int verify_ec(const struct signer *signer, const uint8_t *der, size_t der_size,
                     const uint8_t *digest, size_t size)
{
    const struct key *key = signer->key;
    struct signature signature;

    if (signer->plain.digest_size != 0 && size != signer->plain.digest_size)
        return 0;
    key_trace(key, "verify");
    bool is_read = signature_from_der(&signature, der, der_size);
    if (!is_read && !signature_is_oversized(der, der_size))
        return -1;
    if (is_read && ecdsa_verify_vartime(key->group, &signature, &key->point, digest, size))
        return 1;
    if (!is_read || !ecdsa_is_in_range_vartime(key->group, &signature))
        FAIL(key->provider, EC_REASON(EC_R_BAD_SIGNATURE), "%s: r or s is not between 1 and n - 1",
             key->domain->name);
    return 0;
}

static int verify(void *context, const unsigned char *der, size_t der_size,
                  const unsigned char *digest, size_t size)
{
    const struct signer *signer = context;
    const struct key *key = signer->key;
    struct signature signature;

    if (!key_needs_public(key))
        return 0;
    if (key_is_ec(key))
        return verify_ec(signer, der, der_size, digest, size);
    if (!has_digest_size(signer, size))
        return 0;
    key_trace(key, "verify");
    if (!signature_from_der(&signature, der, der_size))
        return FAIL(key->provider, PROV_R_BAD_ENCODING,
                    "%s: the signature is not two positive integers in strict DER",
                    key->domain->name);
    return ecdsa_verify_vartime(key->group, &signature, &key->point, digest, size) ||
           FAIL(key->provider, PROV_R_INVALID_DATA,
                "%s: the signature does not match the message and the key", key->domain->name);
}

static int message_init(void *context, const char *name, void *keydata, const OSSL_PARAM params[])
{
    struct signer *signer = context;

    if (!init(signer, keydata, params))
        return 0;

    const struct key *key = signer->key;
    if (name && !*name && !key_is_ec(key))
        name = NULL;
    if (!name && !signer->digest)
        name = key_is_ec(key) ? "SHA256" : key->domain->type->digest;
    if (name && !set_digest(signer, name, signer->query))
        return 0;
    if (!signer->message)
        signer->message = EVP_MD_CTX_new();
    signer->plain.is_hashing =
        signer->message && EVP_DigestInit_ex2(signer->message, signer->digest, params);
    return signer->plain.is_hashing;
}

static int message_update(void *context, const unsigned char *data, size_t size)
{
    struct signer *signer = context;

    return signer->plain.is_hashing && EVP_DigestUpdate(signer->message, data, size);
}

static bool finish_digest(struct signer *signer, uint8_t *digest, unsigned *size)
{
    bool was_hashing = signer->plain.is_hashing;

    signer->plain.is_hashing = false;
    return was_hashing && EVP_DigestFinal_ex(signer->message, digest, size);
}

static int message_sign_final(void *context, unsigned char *der, size_t *der_size, size_t room)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size = 0;

    if (!der)
        return sign(context, NULL, der_size, room, NULL, 0);
    return finish_digest(context, digest, &size) &&
           sign(context, der, der_size, room, digest, size);
}

static int message_verify_final(void *context, const unsigned char *der, size_t der_size)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size;

    return finish_digest(context, digest, &size) ? verify(context, der, der_size, digest, size) : 0;
}

const OSSL_DISPATCH signature_functions[] = {
    DISPATCH(SIGNATURE_SIGN, signature_sign, sign),
    DISPATCH(SIGNATURE_VERIFY, signature_verify, verify),
    DISPATCH(SIGNATURE_NEWCTX, signature_newctx, newctx),
    DISPATCH(SIGNATURE_FREECTX, signature_freectx, freectx),
    DISPATCH(SIGNATURE_DUPCTX, signature_dupctx, dupctx),
    DISPATCH(SIGNATURE_SIGN_INIT, signature_sign_init, init),
    DISPATCH(SIGNATURE_VERIFY_INIT, signature_verify_init, init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, message_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, signature_digest_sign_update, message_update),
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final, message_sign_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init, message_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, signature_digest_verify_update, message_update),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final, message_verify_final),
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, set_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, settable_params),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, get_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, gettable_params),
    DISPATCH(SIGNATURE_GET_CTX_MD_PARAMS, signature_get_ctx_md_params, get_hash_params),
    DISPATCH(SIGNATURE_SET_CTX_MD_PARAMS, signature_set_ctx_md_params, set_hash_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_MD_PARAMS, signature_gettable_ctx_md_params,
             gettable_hash_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_MD_PARAMS, signature_settable_ctx_md_params,
             settable_hash_params),
    DISPATCH_END,
};
