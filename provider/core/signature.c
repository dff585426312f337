/* Signing a digest, or a message that it hashes, with the parameters of OpenSSL's ECDSA. */
#include "provider/core/operations.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/core/versions.h"

#define PARAM_NONCE_TYPE "nonce-type" /* the headers of 3.0 lack it */

struct signer {
    struct provider *provider;
    struct key *key;
    struct signing signing;
    bool is_hashing; /* so the digest may not change */
    char *query;     /* for the digest of a message */
    EVP_MD_CTX *message;
};

static void freectx(void *context)
{
    struct signer *signer = context;

    EVP_MD_CTX_free(signer->message);
    EVP_MD_CTX_free(signer->signing.scratch);
    EVP_MD_free(signer->signing.digest);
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
    copy->is_hashing = original->is_hashing;
    copy->signing.digest_size = original->signing.digest_size;
    copy->signing.nonce_type = original->signing.nonce_type;
    if (original->signing.digest && EVP_MD_up_ref(original->signing.digest))
        copy->signing.digest = original->signing.digest;
    if (copy->signing.digest == original->signing.digest &&
        (!original->is_hashing || ((copy->message = EVP_MD_CTX_new()) &&
                                   EVP_MD_CTX_copy_ex(copy->message, original->message))))
        return copy;
    freectx(copy);
    return NULL;
}

static bool has_quirk(const struct signer *signer, enum quirk quirk)
{
    return signer->key->kind->quirks & quirk;
}

static bool may_use(const struct signer *signer, const EVP_MD *digest, const char *name)
{
    const struct provider *provider = signer->provider;
    int least =
        has_quirk(signer, QUIRK_DIGEST_MAY_BE_EMPTY) && !host_has(provider, CHANGE_PLAIN_DIGESTS)
            ? 0
            : 1;

    if (!digest)
        return FAIL(provider, PROV_R_INVALID_DIGEST, "the digest %s is not available", name);
    if (EVP_MD_get_size(digest) < least || EVP_MD_get_size(digest) > EVP_MAX_MD_SIZE)
        return FAIL(provider, PROV_R_INVALID_DIGEST, "the digest %s has no fixed size", name);
    return digest_is_not_xof(provider, digest) &&
           (!signer->is_hashing || EVP_MD_is_a(digest, EVP_MD_get0_name(signer->signing.digest)) ||
            FAIL(provider, PROV_R_DIGEST_NOT_ALLOWED, "the digest cannot change in mid-message"));
}

static bool set_digest(struct signer *signer, const char *name, const char *query)
{
    EVP_MD *digest = EVP_MD_fetch(signer->provider->libctx, name, query);
    bool is_usable = may_use(signer, digest, name);

    if (!is_usable || signer->is_hashing) {
        EVP_MD_free(digest);
        return is_usable;
    }
    EVP_MD_free(signer->signing.digest);
    signer->signing.digest = digest;
    signer->signing.digest_size = (size_t)EVP_MD_get_size(digest);
    return true;
}

static bool set_digest_size(struct signer *signer, const OSSL_PARAM *param)
{
    size_t size;

    if (!OSSL_PARAM_get_size_t(param, &size))
        return false;
    if (signer->is_hashing && size != signer->signing.digest_size)
        return FAIL(signer->provider, PROV_R_INVALID_DIGEST_LENGTH,
                    "the digest's size cannot change in mid-message");
    signer->signing.digest_size = size;
    return true;
}

static bool set_nonce_type(struct signer *signer, const OSSL_PARAM *param)
{
    unsigned type;

    if (!OSSL_PARAM_get_uint(param, &type) ||
        (type > NONCE_DETERMINISTIC && !has_quirk(signer, QUIRK_ANY_NONCE_TYPE)))
        return FAIL(signer->provider, PROV_R_INVALID_DATA,
                    "nonce-type must be 0 (random) or 1 (RFC 6979)");
    signer->signing.nonce_type = type;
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
         signer->key->kind->identify_signature(signer->key, signer->signing.digest, param))        \
    PLAIN(size_t, OSSL_SIGNATURE_PARAM_DIGEST_SIZE, signer->signing.digest_size)                   \
    PLAIN(utf8_string, OSSL_SIGNATURE_PARAM_DIGEST, digest_name_of(signer->signing.digest))        \
    PLAIN(uint, PARAM_NONCE_TYPE, signer->signing.nonce_type)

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
    return EVP_MD_gettable_ctx_params(((const struct signer *)context)->signing.digest);
}

static const OSSL_PARAM *settable_hash_params(void *context)
{
    return EVP_MD_settable_ctx_params(((const struct signer *)context)->signing.digest);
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
    signer->is_hashing = false;
    return set_params(signer, params);
}

bool signing_expects(const struct signing *signing, const struct key *key, size_t size)
{
    return signing->digest_size == 0 || size == signing->digest_size ||
           FAIL(key->provider, PROV_R_INVALID_DIGEST_LENGTH,
                "the digest has %zu bytes instead of %zu", size, signing->digest_size);
}

static int sign(void *context, unsigned char *signature, size_t *signature_size, size_t room,
                const unsigned char *digest, size_t size)
{
    struct signer *signer = context;
    const struct key *key = signer->key;
    size_t needed = key->kind->sizes(key).signature;

    if (!signature) {
        *signature_size = needed;
        return 1;
    }
    if (!key_needs_room(key, &room, needed, "signature") || !key_needs_private(key) ||
        !signing_expects(&signer->signing, key, size))
        return 0;
    key_trace(key, "sign");
    return key->kind->sign(key, &signer->signing, signature, signature_size,
                           (struct bytes){digest, size});
}

static int verify(void *context, const unsigned char *signature, size_t signature_size,
                  const unsigned char *digest, size_t size)
{
    const struct signer *signer = context;
    const struct key *key = signer->key;

    if (!key_needs_public(key))
        return 0;
    return key->kind->verify(key, &signer->signing, (struct bytes){signature, signature_size},
                             (struct bytes){digest, size});
}

static int message_init(void *context, const char *name, void *keydata, const OSSL_PARAM params[])
{
    struct signer *signer = context;

    if (!init(signer, keydata, params))
        return 0;
    if (name && !*name && !has_quirk(signer, QUIRK_EMPTY_NAME_IS_FETCHED))
        name = NULL;
    if (!name && !signer->signing.digest)
        name = signer->key->algorithm->digest;
    if (name && !set_digest(signer, name, signer->query))
        return 0;
    if (!signer->message)
        signer->message = EVP_MD_CTX_new();
    signer->is_hashing =
        signer->message && EVP_DigestInit_ex2(signer->message, signer->signing.digest, params);
    return signer->is_hashing;
}

static int message_update(void *context, const unsigned char *data, size_t size)
{
    struct signer *signer = context;

    return signer->is_hashing && EVP_DigestUpdate(signer->message, data, size);
}

static bool finish_digest(struct signer *signer, uint8_t *digest, unsigned *size)
{
    bool was_hashing = signer->is_hashing;

    signer->is_hashing = false;
    return was_hashing && EVP_DigestFinal_ex(signer->message, digest, size);
}

static int message_sign_final(void *context, unsigned char *signature, size_t *signature_size,
                              size_t room)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size = 0;

    if (!signature)
        return sign(context, NULL, signature_size, room, NULL, 0);
    return finish_digest(context, digest, &size) &&
           sign(context, signature, signature_size, room, digest, size);
}

static int message_verify_final(void *context, const unsigned char *signature,
                                size_t signature_size)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size;

    return finish_digest(context, digest, &size)
               ? verify(context, signature, signature_size, digest, size)
               : 0;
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
