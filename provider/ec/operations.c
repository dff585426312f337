/* `ECDH` and `ECDSA`. OpenSSL makes a context before it shows the key, so ours is a route: the key
 * then picks our own functions or the default provider's, and every call is passed on to them. */
#include "provider/algorithms.h"
#include "provider/ec/delegate.h"
#include "provider/report.h"

struct route {
    struct provider *provider;
    const OSSL_DISPATCH *functions;
    void *inner;   /* their context; NULL before a key has come */
    void *keydata; /* the default provider's key, which `inner` keeps alive, or NULL */
};

#define NEXT(route, ID, type) LOOK_UP((route)->functions, ID, type)

static void *new_route(struct provider *provider, const OSSL_DISPATCH *functions)
{
    const struct route route = {.provider = provider, .functions = functions};

    return OPENSSL_memdup(&route, sizeof route);
}

/* Both kinds of operation give these two functions the same type. */
static void close_inner(struct route *route, int free_id)
{
    if (route->inner)
        OSSL_FUNC_keyexch_freectx(dispatch_find(route->functions, free_id))(route->inner);
    route->inner = route->keydata = NULL;
}

static void *copy_route(const struct route *route, int dup_id)
{
    struct route *copy = new_route(route->provider, route->functions);

    if (!copy || !route->inner)
        return copy;
    copy->keydata = route->keydata;
    copy->inner = OSSL_FUNC_keyexch_dupctx(dispatch_find(route->functions, dup_id))(route->inner);
    if (copy->inner)
        return copy;
    OPENSSL_free(copy);
    return NULL;
}

/* The key as the route's functions know it. */
static void *inner_key(struct key *key)
{
    return key && key->delegate ? key->delegate : key;
}

static void trace(const struct route *route, const char *operation)
{
    if (route->keydata && route->provider->trace)
        delegate_trace(route->provider, route->keydata, operation);
}

/* The functions that only pass a call on, for the operations KEYEXCH and SIGNATURE. */
#define DEFINE_COMMON(KIND, kind)                                                                  \
    static void kind##_free(void *context)                                                         \
    {                                                                                              \
        close_inner(context, OSSL_FUNC_##KIND##_FREECTX);                                          \
        OPENSSL_free(context);                                                                     \
    }                                                                                              \
    static void *kind##_dup(void *context)                                                         \
    {                                                                                              \
        return copy_route(context, OSSL_FUNC_##KIND##_DUPCTX);                                     \
    }                                                                                              \
    static int kind##_set(void *context, const OSSL_PARAM params[])                                \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        return route->inner &&                                                                     \
               NEXT(route, KIND##_SET_CTX_PARAMS, kind##_set_ctx_params)(route->inner, params);    \
    }                                                                                              \
    static int kind##_get(void *context, OSSL_PARAM params[])                                      \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        return route->inner &&                                                                     \
               NEXT(route, KIND##_GET_CTX_PARAMS, kind##_get_ctx_params)(route->inner, params);    \
    }
#define DEFINE_LIST(name, own_functions, ID, type)                                                 \
    static const OSSL_PARAM *name(void *context, void *provctx)                                    \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        if (route && route->keydata)                                                               \
            return NEXT(route, ID, type)(route->inner, route->provider->delegate->provctx);        \
        return LOOK_UP(own_functions, ID, type)(NULL, provctx);                                    \
    }

DEFINE_COMMON(KEYEXCH, keyexch)
DEFINE_LIST(keyexch_settable, exchange_functions, KEYEXCH_SETTABLE_CTX_PARAMS,
            keyexch_settable_ctx_params)
DEFINE_LIST(keyexch_gettable, exchange_functions, KEYEXCH_GETTABLE_CTX_PARAMS,
            keyexch_gettable_ctx_params)

static void *keyexch_new(void *provctx)
{
    return new_route(provctx, exchange_functions);
}

static int keyexch_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct route *route = context;
    struct key *key = keydata;
    const struct delegate *delegate = key->delegate ? route->provider->delegate : NULL;

    close_inner(route, OSSL_FUNC_KEYEXCH_FREECTX);
    route->functions = delegate ? delegate->exchange : exchange_functions;
    route->inner =
        NEXT(route, KEYEXCH_NEWCTX, keyexch_newctx)(delegate ? delegate->provctx : route->provider);
    if (!route->inner)
        return 0;
    route->keydata = key->delegate;
    return NEXT(route, KEYEXCH_INIT, keyexch_init)(route->inner, inner_key(key), params);
}

static int set_peer(void *context, void *keydata)
{
    const struct route *route = context;
    struct key *peer = keydata;

    if (!route->keydata != !peer->delegate)
        return FAIL(route->provider, PROV_R_MISMATCHING_DOMAIN_PARAMETERS,
                    "the peer's key is on another curve");
    return NEXT(route, KEYEXCH_SET_PEER, keyexch_set_peer)(route->inner, inner_key(peer));
}

static int derive(void *context, unsigned char *out, size_t *size, size_t room)
{
    const struct route *route = context;

    if (out)
        trace(route, "derive");
    return NEXT(route, KEYEXCH_DERIVE, keyexch_derive)(route->inner, out, size, room);
}

const OSSL_DISPATCH ec_exchange_functions[] = {
    DISPATCH(KEYEXCH_NEWCTX, keyexch_newctx, keyexch_new),
    DISPATCH(KEYEXCH_FREECTX, keyexch_freectx, keyexch_free),
    DISPATCH(KEYEXCH_DUPCTX, keyexch_dupctx, keyexch_dup),
    DISPATCH(KEYEXCH_INIT, keyexch_init, keyexch_init),
    DISPATCH(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
    DISPATCH(KEYEXCH_DERIVE, keyexch_derive, derive),
    DISPATCH(KEYEXCH_SET_CTX_PARAMS, keyexch_set_ctx_params, keyexch_set),
    DISPATCH(KEYEXCH_SETTABLE_CTX_PARAMS, keyexch_settable_ctx_params, keyexch_settable),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, keyexch_get),
    DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params, keyexch_gettable),
    DISPATCH_END,
};

DEFINE_COMMON(SIGNATURE, signature)
DEFINE_LIST(signature_settable, signature_functions, SIGNATURE_SETTABLE_CTX_PARAMS,
            signature_settable_ctx_params)
DEFINE_LIST(signature_gettable, signature_functions, SIGNATURE_GETTABLE_CTX_PARAMS,
            signature_gettable_ctx_params)

static void *signature_new(void *provctx, const char *properties)
{
    (void)properties;
    return new_route(provctx, signature_functions);
}

/* Without a key, the route stays as it is. */
static bool route_signature(struct route *route, const struct key *key)
{
    if (!key)
        return route->inner || FAIL(route->provider, PROV_R_NO_KEY_SET, "there is no key to use");

    const struct delegate *delegate = key->delegate ? route->provider->delegate : NULL;
    close_inner(route, OSSL_FUNC_SIGNATURE_FREECTX);
    route->functions = delegate ? delegate->signature : signature_functions;
    route->inner = NEXT(route, SIGNATURE_NEWCTX,
                        signature_newctx)(delegate ? delegate->provctx : route->provider, NULL);
    if (route->inner)
        route->keydata = key->delegate;
    return route->inner != NULL;
}

/* What signing and verifying have alike. */
#define DEFINE_STEPS(USE, use)                                                                     \
    static int use##_init(void *context, void *keydata, const OSSL_PARAM params[])                 \
    {                                                                                              \
        struct route *route = context;                                                             \
                                                                                                   \
        return route_signature(route, keydata) &&                                                  \
               NEXT(route, SIGNATURE_##USE##_INIT,                                                 \
                    signature_##use##_init)(route->inner, inner_key(keydata), params);             \
    }                                                                                              \
    static int message_##use##_init(void *context, const char *digest, void *keydata,              \
                                    const OSSL_PARAM params[])                                     \
    {                                                                                              \
        struct route *route = context;                                                             \
                                                                                                   \
        return route_signature(route, keydata) &&                                                  \
               NEXT(route, SIGNATURE_DIGEST_##USE##_INIT, signature_digest_##use##_init)(          \
                   route->inner, digest, inner_key(keydata), params);                              \
    }                                                                                              \
    static int message_##use##_update(void *context, const unsigned char *data, size_t size)       \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        return route->inner && NEXT(route, SIGNATURE_DIGEST_##USE##_UPDATE,                        \
                                    signature_digest_##use##_update)(route->inner, data, size);    \
    }

DEFINE_STEPS(SIGN, sign)
DEFINE_STEPS(VERIFY, verify)

static int sign(void *context, unsigned char *der, size_t *der_size, size_t room,
                const unsigned char *digest, size_t size)
{
    const struct route *route = context;

    if (der)
        trace(route, "sign");
    return NEXT(route, SIGNATURE_SIGN, signature_sign)(route->inner, der, der_size, room, digest,
                                                       size);
}

static int verify(void *context, const unsigned char *der, size_t der_size,
                  const unsigned char *digest, size_t size)
{
    const struct route *route = context;

    trace(route, "verify");
    return NEXT(route, SIGNATURE_VERIFY, signature_verify)(route->inner, der, der_size, digest,
                                                           size);
}

static int message_sign_final(void *context, unsigned char *der, size_t *der_size, size_t room)
{
    const struct route *route = context;

    if (der)
        trace(route, "sign");
    return route->inner && NEXT(route, SIGNATURE_DIGEST_SIGN_FINAL,
                                signature_digest_sign_final)(route->inner, der, der_size, room);
}

static int message_verify_final(void *context, const unsigned char *der, size_t der_size)
{
    const struct route *route = context;

    trace(route, "verify");
    return route->inner ? NEXT(route, SIGNATURE_DIGEST_VERIFY_FINAL,
                               signature_digest_verify_final)(route->inner, der, der_size)
                        : 0;
}

const OSSL_DISPATCH ec_signature_functions[] = {
    DISPATCH(SIGNATURE_NEWCTX, signature_newctx, signature_new),
    DISPATCH(SIGNATURE_FREECTX, signature_freectx, signature_free),
    DISPATCH(SIGNATURE_DUPCTX, signature_dupctx, signature_dup),
    DISPATCH(SIGNATURE_SIGN_INIT, signature_sign_init, sign_init),
    DISPATCH(SIGNATURE_SIGN, signature_sign, sign),
    DISPATCH(SIGNATURE_VERIFY_INIT, signature_verify_init, verify_init),
    DISPATCH(SIGNATURE_VERIFY, signature_verify, verify),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, message_sign_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, signature_digest_sign_update, message_sign_update),
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final, message_sign_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init, message_verify_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, signature_digest_verify_update, message_verify_update),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final, message_verify_final),
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, signature_set),
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, signature_settable),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, signature_get),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, signature_gettable),
    DISPATCH_END,
};
