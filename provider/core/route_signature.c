/* Signatures, by way of a route. */
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/core/route.h"

DEFINE_COMMON(SIGNATURE, signature)

static void *signature_new(void *provctx, const char *query)
{
    return route_new(provctx, query_for_digests(query));
}

/* Sets `inner_key` to the key as the route's functions know it. Without a key, the route stays. */
static bool open_route(struct route *route, struct key *key, int half, void **inner_key)
{
    *inner_key = NULL;
    if (!key)
        return route->inner || FAIL(route->provider, PROV_R_NO_KEY_SET, "there is no key to use");
    route_close(route, OSSL_FUNC_SIGNATURE_FREECTX);
    *inner_key = route_choose(route, OSSL_OP_SIGNATURE, key, half);
    if (*inner_key)
        route->inner = NEXT(route, SIGNATURE_NEWCTX,
                            signature_newctx)(route->provctx, *route->query ? route->query : NULL);
    return route->inner != NULL;
}

/* What signing and verifying have alike. */
#define DEFINE_STEPS(USE, use, HALF)                                                               \
    static int use##_init(void *context, void *keydata, const OSSL_PARAM params[])                 \
    {                                                                                              \
        struct route *route = context;                                                             \
        void *key;                                                                                 \
        bool is_started = open_route(route, keydata, OSSL_KEYMGMT_SELECT_##HALF, &key) &&          \
                          NEXT(route, SIGNATURE_##USE##_INIT,                                      \
                               signature_##use##_init)(route->inner, key, params);                 \
                                                                                                   \
        return route_started(route, keydata, is_started, OSSL_FUNC_SIGNATURE_FREECTX);             \
    }                                                                                              \
    static int message_##use##_init(void *context, const char *digest, void *keydata,              \
                                    const OSSL_PARAM params[])                                     \
    {                                                                                              \
        struct route *route = context;                                                             \
        void *key;                                                                                 \
        bool is_started = open_route(route, keydata, OSSL_KEYMGMT_SELECT_##HALF, &key) &&          \
                          NEXT(route, SIGNATURE_DIGEST_##USE##_INIT,                               \
                               signature_digest_##use##_init)(route->inner, digest, key, params);  \
                                                                                                   \
        return route_started(route, keydata, is_started, OSSL_FUNC_SIGNATURE_FREECTX);             \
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

static int sign(void *context, unsigned char *signature, size_t *signature_size, size_t room,
                const unsigned char *digest, size_t size)
{
    const struct route *route = context;

    if (signature)
        route_trace(route, "sign");
    return NEXT(route, SIGNATURE_SIGN, signature_sign)(route->inner, signature, signature_size,
                                                       room, digest, size);
}

static int verify(void *context, const unsigned char *signature, size_t signature_size,
                  const unsigned char *digest, size_t size)
{
    const struct route *route = context;

    route_trace(route, "verify");
    return NEXT(route, SIGNATURE_VERIFY, signature_verify)(route->inner, signature, signature_size,
                                                           digest, size);
}

static int message_sign_final(void *context, unsigned char *signature, size_t *signature_size,
                              size_t room)
{
    const struct route *route = context;

    if (signature)
        route_trace(route, "sign");
    return route->inner && NEXT(route, SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final)(
                               route->inner, signature, signature_size, room);
}

static int message_verify_final(void *context, const unsigned char *signature,
                                size_t signature_size)
{
    const struct route *route = context;

    route_trace(route, "verify");
    return route->inner ? NEXT(route, SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final)(
                              route->inner, signature, signature_size)
                        : 0;
}

const OSSL_DISPATCH routed_signature_functions[] = {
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
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, signature_get),
    DISPATCH(SIGNATURE_GET_CTX_MD_PARAMS, signature_get_ctx_md_params, get_hash_params),
    DISPATCH(SIGNATURE_SET_CTX_MD_PARAMS, signature_set_ctx_md_params, set_hash_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_MD_PARAMS, signature_gettable_ctx_md_params,
             gettable_hash_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_MD_PARAMS, signature_settable_ctx_md_params,
             settable_hash_params),
    DISPATCH_END,
};
