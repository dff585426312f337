/* Key agreement: with the parameters of OpenSSL's ECDH and its way with short buffers, or bare, as
 * in its X25519. */
#include <strings.h>

#include <openssl/evp.h>
#include <openssl/kdf.h>

#include "provider/core/operations.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/core/versions.h"

enum { COFACTOR_AS_KEY = -1 };

#define KDF_NAME OSSL_KDF_NAME_X963KDF

struct exchange {
    struct provider *provider;
    struct key *key, *peer;
    struct { /* owns nothing */
        int cofactor_mode;
        bool has_kdf;
        size_t kdf_size;
    } plain;
    EVP_MD *kdf_digest;
    void *ukm;
    size_t ukm_size;
};

static void *newctx(void *provctx)
{
    struct exchange *exchange = OPENSSL_zalloc(sizeof *exchange);

    if (exchange)
        exchange->provider = provctx;
    return exchange;
}

static void freectx(void *context)
{
    struct exchange *exchange = context;

    key_free(exchange->key);
    key_free(exchange->peer);
    EVP_MD_free(exchange->kdf_digest);
    OPENSSL_clear_free(exchange->ukm, exchange->ukm_size);
    OPENSSL_free(exchange);
}

static void *dupctx(void *context)
{
    const struct exchange *original = context;
    struct exchange *copy = newctx(original->provider);

    if (!copy)
        return NULL;
    copy->key = key_hold(original->key);
    copy->peer = key_hold(original->peer);
    copy->plain = original->plain;
    if (original->kdf_digest && EVP_MD_up_ref(original->kdf_digest))
        copy->kdf_digest = original->kdf_digest;
    if (original->ukm_size && (copy->ukm = OPENSSL_memdup(original->ukm, original->ukm_size)))
        copy->ukm_size = original->ukm_size;
    if (copy->kdf_digest == original->kdf_digest && copy->ukm_size == original->ukm_size)
        return copy;
    freectx(copy);
    return NULL;
}

static bool set_cofactor_mode(struct exchange *exchange, const OSSL_PARAM *param)
{
    const struct key *key = exchange->key;
    int mode;

    if (!OSSL_PARAM_get_int(param, &mode) || mode < COFACTOR_AS_KEY || mode > 1)
        return FAIL(key->provider, PROV_R_INVALID_MODE, "%s must be -1, 0 or 1", param->key);
    if (mode == 1 && !key->kind->derive_with_cofactor)
        return FAIL(key->provider, PROV_R_INVALID_MODE, "%s has no cofactor mode", key->curve_name);
    exchange->plain.cofactor_mode = mode;
    return true;
}

static bool set_kdf(struct exchange *exchange, const OSSL_PARAM *param)
{
    bool has_case = exchange->key->kind->quirks & QUIRK_KDF_NAME_HAS_CASE;
    char name[80] = "";

    if (!OSSL_PARAM_get_utf8_string(param, &(char *){name}, sizeof name) ||
        (*name && (has_case ? strcmp : strcasecmp)(name, KDF_NAME) != 0))
        return FAIL(exchange->provider, PROV_R_INVALID_DATA, "%s must be " KDF_NAME " or empty",
                    param->key);
    exchange->plain.has_kdf = *name;
    return true;
}

static bool set_kdf_digest(struct exchange *exchange, const OSSL_PARAM *name,
                           const OSSL_PARAM params[])
{
    struct digest_name digest;

    if (!param_read_digest_name(
            name, OSSL_PARAM_locate_const(params, OSSL_EXCHANGE_PARAM_KDF_DIGEST_PROPS), &digest))
        return false;
    EVP_MD_free(exchange->kdf_digest);
    exchange->kdf_digest = EVP_MD_fetch(exchange->provider->libctx, digest.name, digest.properties);
    if (!exchange->kdf_digest)
        return FAIL(exchange->provider, PROV_R_INVALID_DIGEST, "the digest %s is not available",
                    digest.name);
    return digest_is_not_xof(exchange->provider, exchange->kdf_digest);
}

static bool set_ukm(struct exchange *exchange, const OSSL_PARAM *param)
{
    bool is_none =
        param->data_size == 0 && !(exchange->key->kind->quirks & QUIRK_UKM_IS_NEVER_NULL);
    void *ukm = NULL;
    size_t size = 0;

    if (!is_none && !OSSL_PARAM_get_octet_string(param, &ukm, 0, &size))
        return false;
    OPENSSL_clear_free(exchange->ukm, exchange->ukm_size);
    exchange->ukm = ukm;
    exchange->ukm_size = size;
    return true;
}

static bool uses_cofactor(const struct exchange *exchange)
{
    return exchange->plain.cofactor_mode == COFACTOR_AS_KEY ? exchange->key->uses_cofactor
                                                            : exchange->plain.cofactor_mode == 1;
}

#define SETTABLE(PLAIN, CALL)                                                                      \
    CALL(int, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, set_cofactor_mode(exchange, param))       \
    CALL(utf8_string, OSSL_EXCHANGE_PARAM_KDF_TYPE, set_kdf(exchange, param))                      \
    CALL(utf8_string, OSSL_EXCHANGE_PARAM_KDF_DIGEST, set_kdf_digest(exchange, param, params))     \
    CALL(utf8_string, OSSL_EXCHANGE_PARAM_KDF_DIGEST_PROPS, true /* only beside the digest */)     \
    PLAIN(size_t, OSSL_EXCHANGE_PARAM_KDF_OUTLEN, &exchange->plain.kdf_size)                       \
    CALL(octet_string, OSSL_EXCHANGE_PARAM_KDF_UKM, set_ukm(exchange, param))

#define GETTABLE(PLAIN, CALL)                                                                      \
    PLAIN(int, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, uses_cofactor(exchange))                 \
    PLAIN(utf8_string, OSSL_EXCHANGE_PARAM_KDF_TYPE, exchange->plain.has_kdf ? KDF_NAME : "")      \
    PLAIN(utf8_string, OSSL_EXCHANGE_PARAM_KDF_DIGEST, digest_name_of(exchange->kdf_digest))       \
    PLAIN(size_t, OSSL_EXCHANGE_PARAM_KDF_OUTLEN, exchange->plain.kdf_size)                        \
    CALL(octet_ptr, OSSL_EXCHANGE_PARAM_KDF_UKM,                                                   \
         OSSL_PARAM_set_octet_ptr(param, exchange->ukm, exchange->ukm_size))

DEFINE_CONTEXT_PARAMS(exchange, SETTABLE, GETTABLE)

/* OpenSSL starts each context once, before any other call. */
static int init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct exchange *exchange = context;

    key_free(exchange->key);
    exchange->key = key_hold(keydata);
    exchange->plain.cofactor_mode = COFACTOR_AS_KEY;
    return set_params(exchange, params);
}

static int set_peer(void *context, void *keydata)
{
    struct exchange *exchange = context;
    struct key *peer = keydata, *former = exchange->peer;

    if (!key_matches(peer, exchange->key, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS))
        return FAIL(exchange->provider, PROV_R_MISMATCHING_DOMAIN_PARAMETERS,
                    "the peer's key is on another curve");
    if (!(peer->kind->quirks & QUIRK_PEER_IS_CHECKED_LATE) && !key_needs_public(peer))
        return 0;
    exchange->peer = key_hold(peer);
    key_free(former);
    return 1;
}

static bool apply_kdf(const struct exchange *exchange, uint8_t *out, uint8_t *secret, size_t size)
{
    const struct provider *provider = exchange->provider;

    if (!exchange->kdf_digest)
        return FAIL(provider, PROV_R_MISSING_MESSAGE_DIGEST, "kdf-type needs a kdf-digest");

    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST,
                                         (char *)EVP_MD_get0_name(exchange->kdf_digest), 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, secret, size),
        OSSL_PARAM_octet_string(exchange->ukm_size ? OSSL_KDF_PARAM_INFO : NULL, exchange->ukm,
                                exchange->ukm_size),
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(provider->libctx, KDF_NAME, NULL);
    EVP_KDF_CTX *context = kdf ? EVP_KDF_CTX_new(kdf) : NULL;
    bool derived = context && EVP_KDF_derive(context, out, exchange->plain.kdf_size, params) > 0;

    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
    return derived;
}

/* A raw secret is cut to fit the buffer; the output of a KDF is not. */
static int derive(void *context, unsigned char *out, size_t *out_size, size_t room)
{
    const struct exchange *exchange = context;
    const struct key *key = exchange->key;
    bool has_kdf = exchange->plain.has_kdf;
    size_t size = key->kind->sizes(key).secret;
    uint8_t secret[SECRET_BYTES_MAX];

    if (out && has_kdf && room < exchange->plain.kdf_size)
        return FAIL(key->provider, PROV_R_OUTPUT_BUFFER_TOO_SMALL, "kdf-outlen is %zu bytes",
                    exchange->plain.kdf_size);
    if (!exchange->peer && (out || !has_kdf))
        return FAIL(key->provider, PROV_R_MISSING_KEY, "no peer's key has been set");
    if (!out) {
        *out_size = has_kdf ? exchange->plain.kdf_size : size;
        return 1;
    }
    if (!key_needs_private(key))
        return 0;
    if (!exchange->peer->has_public)
        return FAIL(key->provider, EC_REASON(EC_R_POINT_ARITHMETIC_FAILURE),
                    "the peer has no public key");
    if (!has_kdf && room == 0)
        return FAIL(key->provider, PROV_R_OUTPUT_BUFFER_TOO_SMALL, "the buffer is empty");

    key_trace(key, "derive");
    bool derived = (uses_cofactor(exchange) ? key->kind->derive_with_cofactor
                                            : key->kind->derive)(key, exchange->peer, secret);
    if (derived && has_kdf) {
        derived = apply_kdf(exchange, out, secret, size);
        *out_size = exchange->plain.kdf_size;
    } else if (derived) {
        *out_size = room < size ? room : size;
        memcpy(out, secret, *out_size);
    }
    ct_wipe(secret, size);
    return derived;
}

const OSSL_DISPATCH exchange_functions[] = {
    DISPATCH(KEYEXCH_DERIVE, keyexch_derive, derive),
    DISPATCH(KEYEXCH_NEWCTX, keyexch_newctx, newctx),
    DISPATCH(KEYEXCH_INIT, keyexch_init, init),
    DISPATCH(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
    DISPATCH(KEYEXCH_FREECTX, keyexch_freectx, freectx),
    DISPATCH(KEYEXCH_DUPCTX, keyexch_dupctx, dupctx),
    DISPATCH(KEYEXCH_SET_CTX_PARAMS, keyexch_set_ctx_params, set_params),
    DISPATCH(KEYEXCH_SETTABLE_CTX_PARAMS, keyexch_settable_ctx_params, settable_params),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, get_params),
    DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params, gettable_params),
    DISPATCH_END,
};

static int bare_init(void *context, void *keydata, ossl_unused const OSSL_PARAM params[])
{
    return init(context, keydata, NULL);
}

static int bare_derive(void *context, unsigned char *out, size_t *out_size, size_t room)
{
    const struct exchange *exchange = context;
    const struct key *key = exchange->key;
    size_t size = key->kind->sizes(key).secret;

    if (!key->has_private || !exchange->peer)
        return FAIL(key->provider, PROV_R_MISSING_KEY, "this needs a private key and a peer");
    if (out) {
        if (!key_needs_room(key, &room, size, "secret"))
            return 0;
        key_trace(key, "derive");
        if (!key->kind->derive(key, exchange->peer, out))
            return 0;
    }
    *out_size = size;
    return 1;
}

const OSSL_DISPATCH *bare_exchange_functions(const struct provider *provider)
{
    static const OSSL_DISPATCH newest_first[] = {
        DISPATCH(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, params_get_none),
        DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params, params_list_none),
        DISPATCH(KEYEXCH_DERIVE, keyexch_derive, bare_derive),
        DISPATCH(KEYEXCH_NEWCTX, keyexch_newctx, newctx),
        DISPATCH(KEYEXCH_INIT, keyexch_init, bare_init),
        DISPATCH(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
        DISPATCH(KEYEXCH_FREECTX, keyexch_freectx, freectx),
        DISPATCH(KEYEXCH_DUPCTX, keyexch_dupctx, dupctx),
        DISPATCH_END,
    };

    return host_has(provider, CHANGE_FIPS_INDICATORS)
               ? newest_first
               : dispatch_find(newest_first, OSSL_FUNC_KEYEXCH_DERIVE);
}
