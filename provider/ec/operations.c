/* `ECDH` and `ECDSA`. OpenSSL makes a context before it shows the key, so ours is a route: the key
 * then picks our own functions or the default provider's, and every call is passed on to them. */
#include <openssl/evp.h>

#include "provider/algorithms.h"
#include "provider/ec/delegate.h"
#include "provider/ec/keymgmt.h"
#include "provider/ec/methods.h"
#include "provider/ec/params.h"
#include "provider/keymgmt.h"
#include "provider/report.h"
#include "provider/versions.h"

struct route {
    struct provider *provider;
    const OSSL_DISPATCH *functions;
    void *inner;   /* their context; NULL before a key has come */
    void *keydata; /* the default provider's key, which `inner` keeps alive, or NULL */
    struct domain *domain;
    char query[];
};

#define NEXT(route, ID, type) LOOK_UP((route)->functions, ID, type)

static struct route *new_route(struct provider *provider, const char *query)
{
    size_t size = query ? strlen(query) + 1 : 1;
    struct route *route = OPENSSL_zalloc(sizeof *route + size);

    if (!route)
        return NULL;
    route->provider = provider;
    if (query)
        memcpy(route->query, query, size);
    return route;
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
    struct route *copy = new_route(route->provider, route->query);

    if (!copy || !route->inner)
        return copy;
    *copy = *route;
    copy->inner = OSSL_FUNC_keyexch_dupctx(dispatch_find(route->functions, dup_id))(route->inner);
    if (copy->inner)
        return copy;
    OPENSSL_free(copy);
    return NULL;
}

/* The default provider's key, if an operation that needs this half is to run there. A key that
 * lacks it goes there too, to a method that holds it or to fail as OpenSSL's would. */
static void *key_for_default(const struct key *key, int half)
{
    void *found =
        key->may_have_method && half == OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? methods_find(key) : NULL;

    if (found || key->delegate)
        return found ? found : key->delegate;
    ERR_set_mark();
    return delegate_appeal(key, keymgmt_has(key, half) && !methods_are_replaced());
}

/* Frees what that made. The operation has its own hold on it by now. */
static void release(const struct key *key, void *keydata)
{
    if (key && keydata && keydata != key->delegate)
        DELEGATED(key, KEYMGMT_FREE, keymgmt_free)(keydata);
}

static bool has_group(const struct key *key)
{
    return key->group || FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");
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

/* The default provider's list, unless we compute and `ask_default` is false. */
#define DEFINE_LIST(name, kind, ask_default, ID, type)                                             \
    static const OSSL_PARAM *name(void *context, void *provctx)                                    \
    {                                                                                              \
        const struct route *route = context;                                                       \
        bool is_theirs = route && route->keydata;                                                  \
        const struct delegate *delegate =                                                          \
            is_theirs || (ask_default) ? delegate_if_active(provctx) : NULL;                       \
                                                                                                   \
        if (delegate)                                                                              \
            return LOOK_UP(delegate->kind, ID, type)(is_theirs ? route->inner : NULL,              \
                                                     delegate->provctx);                           \
        return LOOK_UP(kind##_functions, ID, type)(NULL, provctx);                                 \
    }

DEFINE_COMMON(KEYEXCH, keyexch)
DEFINE_LIST(keyexch_settable, exchange, true, KEYEXCH_SETTABLE_CTX_PARAMS,
            keyexch_settable_ctx_params)
DEFINE_LIST(keyexch_gettable, exchange, true, KEYEXCH_GETTABLE_CTX_PARAMS,
            keyexch_gettable_ctx_params)

static void *keyexch_new(void *provctx)
{
    return new_route(provctx, NULL);
}

static int keyexch_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct route *route = context;
    struct key *key = keydata;
    void *theirs = key_for_default(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
    const struct delegate *delegate = route->provider->delegate;

    close_inner(route, OSSL_FUNC_KEYEXCH_FREECTX);
    route->functions = theirs ? delegate->exchange : exchange_functions;
    route->domain = key->domain;
    if (theirs || has_group(key))
        route->inner = NEXT(route, KEYEXCH_NEWCTX,
                            keyexch_newctx)(theirs ? delegate->provctx : route->provider);
    route->keydata = route->inner ? theirs : NULL;

    int started = route->inner && NEXT(route, KEYEXCH_INIT,
                                       keyexch_init)(route->inner, theirs ? theirs : key, params);
    release(key, theirs);
    return started;
}

static int take_point(const OSSL_PARAM params[], void *peer)
{
    return key_import_parts(peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
}

/* A key of ours with the point of a peer that the default provider holds. It has no curve if the
 * peer's is not the route's. */
static struct key *our_copy(const struct route *route, const struct key *peer)
{
    struct key *copy = key_new_in(route->domain);

    if (!copy)
        return NULL;
    if (!ec_match(copy, peer, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS))
        copy->domain = NULL;
    if (!copy->domain || ec_export((void *)peer, EVP_PKEY_PUBLIC_KEY, take_point, copy))
        return copy;
    key_free(copy);
    return NULL;
}

/* The peer may be held differently from the route's key, and is then copied. */
static int set_peer(void *context, void *keydata)
{
    const struct route *route = context;
    struct key *peer = keydata;

    if (!route->inner)
        return 0;

    OSSL_FUNC_keyexch_set_peer_fn *set = NEXT(route, KEYEXCH_SET_PEER, keyexch_set_peer);
    if (route->keydata) {
        void *theirs = peer->delegate ? peer->delegate : delegate_copy(peer, EVP_PKEY_PUBLIC_KEY);
        int is_set = theirs && set(route->inner, theirs);

        release(peer, theirs);
        return is_set;
    }

    struct key *ours = peer->delegate ? our_copy(route, peer) : key_hold(peer);
    int is_set = ours && set(route->inner, ours);
    key_free(ours);
    return is_set;
}

static int derive(void *context, unsigned char *out, size_t *size, size_t room)
{
    const struct route *route = context;

    if (out)
        trace(route, "derive");
    return route->inner &&
           NEXT(route, KEYEXCH_DERIVE, keyexch_derive)(route->inner, out, size, room);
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
DEFINE_LIST(signature_settable, signature, openssl_has_rfc6979(), SIGNATURE_SETTABLE_CTX_PARAMS,
            signature_settable_ctx_params)
DEFINE_LIST(signature_gettable, signature, openssl_has_rfc6979(), SIGNATURE_GETTABLE_CTX_PARAMS,
            signature_gettable_ctx_params)

static void *signature_new(void *provctx, const char *query)
{
    return new_route(provctx, query_for_digests(query));
}

/* Sets `inner_key` to the key as the route's functions know it. Without a key, the route stays. */
static bool route_signature(struct route *route, struct key *key, int half, void **inner_key)
{
    *inner_key = NULL;
    if (!key)
        return route->inner || FAIL(route->provider, PROV_R_NO_KEY_SET, "there is no key to use");

    void *theirs = key_for_default(key, half);
    const struct delegate *delegate = route->provider->delegate;
    close_inner(route, OSSL_FUNC_SIGNATURE_FREECTX);
    route->functions = theirs ? delegate->signature : signature_functions;
    if (theirs || has_group(key))
        route->inner = NEXT(route, SIGNATURE_NEWCTX, signature_newctx)(
            theirs ? delegate->provctx : route->provider, *route->query ? route->query : NULL);
    if (!route->inner) {
        release(key, theirs);
        return false;
    }
    route->keydata = theirs;
    *inner_key = theirs ? theirs : key;
    return true;
}

/* What signing and verifying have alike. */
#define DEFINE_STEPS(USE, use, HALF)                                                               \
    static int use##_init(void *context, void *keydata, const OSSL_PARAM params[])                 \
    {                                                                                              \
        struct route *route = context;                                                             \
        void *key;                                                                                 \
        int started = route_signature(route, keydata, OSSL_KEYMGMT_SELECT_##HALF, &key) &&         \
                      NEXT(route, SIGNATURE_##USE##_INIT, signature_##use##_init)(route->inner,    \
                                                                                  key, params);    \
                                                                                                   \
        release(keydata, route->keydata);                                                          \
        return started;                                                                            \
    }                                                                                              \
    static int message_##use##_init(void *context, const char *digest, void *keydata,              \
                                    const OSSL_PARAM params[])                                     \
    {                                                                                              \
        struct route *route = context;                                                             \
        void *key;                                                                                 \
        int started = route_signature(route, keydata, OSSL_KEYMGMT_SELECT_##HALF, &key) &&         \
                      NEXT(route, SIGNATURE_DIGEST_##USE##_INIT,                                   \
                           signature_digest_##use##_init)(route->inner, digest, key, params);      \
                                                                                                   \
        release(keydata, route->keydata);                                                          \
        return started;                                                                            \
    }                                                                                              \
    static int message_##use##_update(void *context, const unsigned char *data, size_t size)       \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        return route->inner && NEXT(route, SIGNATURE_DIGEST_##USE##_UPDATE,                        \
                                    signature_digest_##use##_update)(route->inner, data, size);    \
    }

DEFINE_STEPS(SIGN, sign, PRIVATE_KEY)
DEFINE_STEPS(VERIFY, verify, PUBLIC_KEY)

/* The parameters of a message's hash. */
#define DEFINE_HASH_STEPS(USE, use, qualifier)                                                     \
    static int use##_hash_params(void *context, qualifier OSSL_PARAM params[])                     \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        return route->inner && NEXT(route, SIGNATURE_##USE##_CTX_MD_PARAMS,                        \
                                    signature_##use##_ctx_md_params)(route->inner, params);        \
    }                                                                                              \
    static const OSSL_PARAM *use##table_hash_params(void *context)                                 \
    {                                                                                              \
        const struct route *route = context;                                                       \
                                                                                                   \
        return route->inner ? NEXT(route, SIGNATURE_##USE##TABLE_CTX_MD_PARAMS,                    \
                                   signature_##use##table_ctx_md_params)(route->inner)             \
                            : NULL;                                                                \
    }

DEFINE_HASH_STEPS(GET, get, )
DEFINE_HASH_STEPS(SET, set, const)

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
    DISPATCH(SIGNATURE_GET_CTX_MD_PARAMS, signature_get_ctx_md_params, get_hash_params),
    DISPATCH(SIGNATURE_SET_CTX_MD_PARAMS, signature_set_ctx_md_params, set_hash_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_MD_PARAMS, signature_gettable_ctx_md_params,
             gettable_hash_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_MD_PARAMS, signature_settable_ctx_md_params,
             settable_hash_params),
    DISPATCH_END,
};
