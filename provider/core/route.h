/* OpenSSL makes the context of an exchange or a signature before it shows the key. So for a kind
 * that stands in for the default provider's, the context is a route: the key then picks the kind's
 * functions or that provider's, and every call is passed on to them. */
#ifndef PROVIDER_CORE_ROUTE_H
#define PROVIDER_CORE_ROUTE_H

#include "provider/core/delegate.h"

extern const OSSL_DISPATCH routed_exchange_functions[], routed_signature_functions[];

/* The lists of parameters, which those tables lack since OpenSSL may ask without a context. `id` is
 * the number of the function that gives the list. */
const OSSL_PARAM *route_list(struct algorithm *algorithm, void *context, int operation, int id);

struct route {
    struct provider *provider;
    const OSSL_DISPATCH *functions;
    void *provctx; /* that goes with them */
    void *inner;   /* their context; NULL before a key has come */

    /* `inner` keeps alive the default provider's key or, if that is NULL, ours. */
    void *keydata;
    struct key *key;
    struct algorithm *algorithm;
    char query[]; /* for a signature's digest */
};

#define NEXT(route, ID, type) LOOK_UP((route)->functions, ID, type)

struct route *route_new(struct provider *provider, const char *query);

/* These take the number of the operation's own function, which has one type in both. */
void route_close(struct route *route, int free_id);
void *route_copy(const struct route *route, int dup_id);

/* Picks who runs an operation that needs this half of the key. Returns the key as they know it, or
 * NULL. The caller makes and starts their context, then calls route_started(). */
void *route_choose(struct route *route, int operation, struct key *key, int half);

/* Lets go of any copy of the key that route_choose() made. Returns `is_started`. */
bool route_started(struct route *route, const struct key *key, bool is_started, int free_id);

void route_trace(const struct route *route, const char *operation);

/* The functions that only pass a call on, for the operations KEYEXCH and SIGNATURE. */
#define DEFINE_COMMON(KIND, kind)                                                                  \
    static void kind##_free(void *context)                                                         \
    {                                                                                              \
        route_close(context, OSSL_FUNC_##KIND##_FREECTX);                                          \
        OPENSSL_free(context);                                                                     \
    }                                                                                              \
    static void *kind##_dup(void *context)                                                         \
    {                                                                                              \
        return route_copy(context, OSSL_FUNC_##KIND##_DUPCTX);                                     \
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

#endif
