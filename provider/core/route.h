/* OpenSSL makes the context of an `ECDH` or `ECDSA` before it shows the key, so ours is a route:
 * the key then picks our own functions or the default provider's, and every call is passed on to
 * them. */
#ifndef PROVIDER_CORE_ROUTE_H
#define PROVIDER_CORE_ROUTE_H

#include "provider/algorithms.h"
#include "provider/core/delegate.h"

struct route {
    struct provider *provider;
    const OSSL_DISPATCH *functions;
    void *inner;   /* their context; NULL before a key has come */
    void *keydata; /* the default provider's key, which `inner` keeps alive, or NULL */
    struct domain *domain;
    char query[]; /* for a signature's digest */
};

#define NEXT(route, ID, type) LOOK_UP((route)->functions, ID, type)

struct route *route_new(struct provider *provider, const char *query);

/* These take the number of the operation's own function, which has one type in both kinds. */
void route_close(struct route *route, int free_id);
void *route_copy(const struct route *route, int dup_id);

/* Picks who runs an operation that needs this half of the key. Returns the key as they know it, or
 * NULL. The caller makes and starts their context, then calls route_started(). */
void *route_choose(struct route *route, struct key *key, int half);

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

#endif
