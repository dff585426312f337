#include "provider/ecx/signature.h"

#include <strings.h>

#include "provider/codec/asn1.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/core/route.h"
#include "provider/core/versions.h"
#include "provider/ecx/hashing.h"

/* The headers of 3.0 lack these. */
#define PARAM_INSTANCE "instance"
#define PARAM_CONTEXT_STRING "context-string"
enum { REASON_NO_INSTANCE_ALLOWED = 242, REASON_INVALID_INSTANCE = 243 };

#define DOM2 "SigEd25519 no Ed25519 collisions"
#define DOM4 "SigEd448"

enum { ED25519, ED25519CTX, ED25519PH, ED448, ED448PH };

static const struct instance {
    const char *name;
    const struct edwards_curve *curve;
    const char *label; /* without one, there can be no context string */
    bool is_prehashed, needs_context;
} instances[] = {
    [ED25519] = {"Ed25519", &curve25519, .label = NULL},
    [ED25519CTX] = {"Ed25519ctx", &curve25519, DOM2, .needs_context = true},
    [ED25519PH] = {"Ed25519ph", &curve25519, DOM2, .is_prehashed = true},
    [ED448] = {"Ed448", &curve448, .label = DOM4},
    [ED448PH] = {"Ed448ph", &curve448, DOM4, .is_prehashed = true},
};

/* How a context was started. */
enum manner {
    INSTANCE_IS_FIXED = 1 << 0,
    CALLER_PREHASHES = 1 << 1,
};

struct signer {
    struct provider *provider;
    struct key *key;
    const struct instance *instance;
    unsigned manner;
    size_t context_size;
    uint8_t context[ECX_CONTEXT_BYTES_MAX];
};

static void *newctx(void *provctx, ossl_unused const char *query)
{
    struct signer *signer = OPENSSL_zalloc(sizeof *signer);

    if (signer)
        signer->provider = provctx;
    return signer;
}

static void freectx(void *context)
{
    key_free(((struct signer *)context)->key);
    OPENSSL_free(context);
}

static void *dupctx(void *context)
{
    struct signer *copy = OPENSSL_memdup(context, sizeof *copy);

    if (copy)
        key_hold(copy->key);
    return copy;
}

static bool set_instance(struct signer *signer, const OSSL_PARAM *param)
{
    char name[50] = "";

    if (signer->manner & INSTANCE_IS_FIXED)
        return FAIL(signer->provider, REASON_NO_INSTANCE_ALLOWED,
                    "the algorithm's name has fixed the instance as %s", signer->instance->name);
    if (!OSSL_PARAM_get_utf8_string(param, &(char *){name}, sizeof name))
        return false;
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        if (strcasecmp(name, instances[i].name) != 0)
            continue;
        if (instances[i].curve == signer->instance->curve)
            signer->instance = &instances[i];
        else if (!host_has(signer->provider, CHANGE_FOREIGN_INSTANCES))
            break;
        return true;
    }
    return FAIL(signer->provider, REASON_INVALID_INSTANCE, "%s has no instance \"%s\"",
                signer->key->curve_name, name);
}

static bool set_context(struct signer *signer, const OSSL_PARAM *param)
{
    if (OSSL_PARAM_get_octet_string(param, &(void *){signer->context}, sizeof signer->context,
                                    &signer->context_size))
        return true;
    signer->context_size = 0;
    return FAIL(signer->provider, PROV_R_INVALID_DATA,
                "%s must be an octet string of at most %zu bytes", param->key,
                sizeof signer->context);
}

#define VARIANT_SETTABLE(PLAIN, CALL)                                                              \
    CALL(octet_string, PARAM_CONTEXT_STRING, set_context(signer, param))

#define SETTABLE(PLAIN, CALL)                                                                      \
    CALL(utf8_string, PARAM_INSTANCE, set_instance(signer, param))                                 \
    VARIANT_SETTABLE(PLAIN, CALL)

#define GETTABLE(PLAIN, CALL)                                                                      \
    CALL(octet_string, OSSL_SIGNATURE_PARAM_ALGORITHM_ID,                                          \
         asn1_answer_algorithm(param, signer->key->algorithm->oid))

DEFINE_CONTEXT_PARAMS(signer, SETTABLE, GETTABLE)

static int apply(struct signer *signer, const OSSL_PARAM params[])
{
    return !params || !host_has(signer->provider, CHANGE_EDDSA_INSTANCES) ||
           set_params(signer, params);
}

/* Without an instance, the plain one of the key's curve. */
static int start(struct signer *signer, struct key *key, const struct instance *instance,
                 unsigned manner, const OSSL_PARAM params[])
{
    if (!key)
        return FAIL(signer->provider, PROV_R_NO_KEY_SET, "there is no key to use");
    if (!instance)
        instance = &instances[ecx_type_of(key)->record->curve == &curve25519 ? ED25519 : ED448];
    key_hold(key);
    key_free(signer->key);
    *signer = (struct signer){signer->provider, key, instance, .manner = manner};
    return apply(signer, params);
}

/* Without a key, a context starts again with all that it has. */
static int digest_init(void *context, const char *digest, void *keydata, const OSSL_PARAM params[])
{
    struct signer *signer = context;

    if (digest && *digest)
        return FAIL(signer->provider, PROV_R_INVALID_DIGEST,
                    "EdDSA has its own hash, and cannot take %s", digest);
    return !keydata && signer->key ? apply(signer, params)
                                   : start(signer, keydata, NULL, 0, params);
}

#define DEFINE_INIT(name, instance, manner)                                                        \
    static int name(void *context, void *keydata, const OSSL_PARAM params[])                       \
    {                                                                                              \
        return start(context, keydata, instance, manner, params);                                  \
    }

DEFINE_INIT(message_init, NULL, INSTANCE_IS_FIXED)
DEFINE_INIT(prehash_init, NULL, CALLER_PREHASHES)

static bool context_suits(const struct signer *signer)
{
    return signer->context_size > 0 ? signer->instance->label != NULL
                                    : !signer->instance->needs_context;
}

/* `message` may then point into `digest`. */
static bool prepare(const struct signer *signer, struct ecx_message *message, struct bytes input,
                    uint8_t digest[ECX_PREHASH_BYTES])
{
    const struct instance *instance = signer->instance;

    *message = (struct ecx_message){
        instance->label, instance->is_prehashed, {signer->context, signer->context_size}, input};
    if (!(signer->manner & CALLER_PREHASHES)) {
        if (!instance->is_prehashed)
            return true;
        message->body = (struct bytes){digest, ECX_PREHASH_BYTES};
        return ecx_prehash(signer->key, digest, input);
    }
    if (!instance->is_prehashed)
        return FAIL(signer->provider, REASON_INVALID_INSTANCE,
                    "%s takes a whole message: only the ph instances take a digest",
                    instance->name);
    return input.size == ECX_PREHASH_BYTES ||
           FAIL(signer->provider, PROV_R_INVALID_DIGEST_LENGTH,
                "the digest has %zu bytes instead of %d", input.size, ECX_PREHASH_BYTES);
}

static int sign(void *context, unsigned char *signature, size_t *signature_size, size_t room,
                const unsigned char *input, size_t size)
{
    const struct signer *signer = context;
    const struct key *key = signer->key;
    size_t needed = key->kind->sizes(key).signature;
    uint8_t digest[ECX_PREHASH_BYTES];
    struct ecx_message message;

    if (signature) {
        if (!key_needs_room(key, &room, needed, "signature") || !key_needs_private(key) ||
            !prepare(signer, &message, (struct bytes){input, size}, digest))
            return 0;
        if (!context_suits(signer))
            return FAIL(key->provider, PROV_R_FAILED_TO_SIGN, "%s %s " PARAM_CONTEXT_STRING,
                        signer->instance->name, signer->context_size ? "takes no" : "needs a");
        key_trace(key, "sign");
        if (!ecx_sign(key, signature, &message))
            return 0;
    }
    *signature_size = needed;
    return 1;
}

/* As in OpenSSL, a signature of the wrong size or for an unsuitable context is merely wrong. */
static int verify(void *context, const unsigned char *signature, size_t signature_size,
                  const unsigned char *input, size_t size)
{
    const struct signer *signer = context;
    const struct key *key = signer->key;
    uint8_t digest[ECX_PREHASH_BYTES];
    struct ecx_message message;

    key_trace(key, "verify");
    return signature_size == key->kind->sizes(key).signature &&
           prepare(signer, &message, (struct bytes){input, size}, digest) &&
           context_suits(signer) && ecx_verify(key, signature, &message);
}

#define CONTEXT_FUNCTIONS                                                                          \
    DISPATCH(SIGNATURE_NEWCTX, signature_newctx, newctx),                                          \
        DISPATCH(SIGNATURE_FREECTX, signature_freectx, freectx),                                   \
        DISPATCH(SIGNATURE_DUPCTX, signature_dupctx, dupctx),                                      \
        DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, get_params)

#define PKEY_FUNCTIONS(message_init, init)                                                         \
    DISPATCH(SIGNATURE_SIGN, signature_sign, sign),                                                \
        DISPATCH(SIGNATURE_VERIFY, signature_verify, verify),                                      \
        DISPATCH(SIGNATURE_SIGN_INIT, signature_sign_init, init),                                  \
        DISPATCH(SIGNATURE_VERIFY_INIT, signature_verify_init, init),                              \
        DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, signature_sign_message_init, message_init),          \
        DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, signature_verify_message_init, message_init)

const OSSL_DISPATCH *ecx_signature_functions(const struct provider *provider)
{
    static const OSSL_DISPATCH newest_first[] = {
        PKEY_FUNCTIONS(message_init, prehash_init),
        DISPATCH(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, set_params),
        DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, settable_params),
        DISPATCH(SIGNATURE_DIGEST_SIGN, signature_digest_sign, sign),
        DISPATCH(SIGNATURE_DIGEST_VERIFY, signature_digest_verify, verify),
        DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, digest_init),
        DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init, digest_init),
        CONTEXT_FUNCTIONS,
        DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, gettable_params),
        DISPATCH_END,
    };

    if (host_has(provider, CHANGE_SIGNING_MESSAGES))
        return newest_first;
    return dispatch_find(newest_first, host_has(provider, CHANGE_EDDSA_INSTANCES)
                                           ? OSSL_FUNC_SIGNATURE_SET_CTX_PARAMS
                                           : OSSL_FUNC_SIGNATURE_DIGEST_SIGN);
}

static const OSSL_PARAM *variant_settable(ossl_unused void *context, ossl_unused void *provctx)
{
    static const OSSL_PARAM list[] = PARAM_LIST(VARIANT_SETTABLE);

    return list;
}

/* All instances of both types have one list. */
static const OSSL_PARAM *variant_gettable(ossl_unused void *context, void *provctx)
{
    return route_list(provider_find(provctx, "ED25519"), NULL, OSSL_OP_SIGNATURE,
                      OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS);
}

/* Defines name_functions[]. `manner` is that of EVP_PKEY_sign_init_ex2(). */
#define DEFINE_VARIANT(name, INSTANCE, key_type, manner)                                           \
    DEFINE_INIT(name##_message_init, &instances[INSTANCE], INSTANCE_IS_FIXED)                      \
    DEFINE_INIT(name##_init, &instances[INSTANCE], INSTANCE_IS_FIXED | (manner))                   \
    static const char **name##_key_types(void)                                                     \
    {                                                                                              \
        static const char *types[] = {key_type, NULL};                                             \
        return types;                                                                              \
    }                                                                                              \
    static const OSSL_DISPATCH name##_functions[] = {                                              \
        CONTEXT_FUNCTIONS,                                                                         \
        PKEY_FUNCTIONS(name##_message_init, name##_init),                                          \
        DISPATCH(SIGNATURE_QUERY_KEY_TYPES, signature_query_key_types, name##_key_types),          \
        DISPATCH(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, set_params),                  \
        DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, variant_settable),  \
        DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, variant_gettable),  \
        DISPATCH_END,                                                                              \
    }

DEFINE_VARIANT(ed25519ctx, ED25519CTX, "ED25519", 0);
DEFINE_VARIANT(ed25519ph, ED25519PH, "ED25519", CALLER_PREHASHES);
DEFINE_VARIANT(ed448ph, ED448PH, "ED448", CALLER_PREHASHES);

size_t ecx_variants(const struct provider *provider, const struct ecx_record *record,
                    const OSSL_ALGORITHM **variants)
{
    static const OSSL_ALGORITHM of_25519[] = {
        {"ED25519ph", PROVIDER_PROPERTY, ed25519ph_functions, NULL},
        {"ED25519ctx", PROVIDER_PROPERTY, ed25519ctx_functions, NULL},
    };
    static const OSSL_ALGORITHM of_448[] = {
        {"ED448ph", PROVIDER_PROPERTY, ed448ph_functions, NULL},
    };
    bool is_25519 = record->curve == &curve25519;

    *variants = is_25519 ? of_25519 : of_448;
    return !host_has(provider, CHANGE_SIGNING_MESSAGES) ? 0
           : is_25519                                   ? COUNT_OF(of_25519)
                                                        : COUNT_OF(of_448);
}
