/* `ECDH`, by way of a route. */
#include <openssl/evp.h>

#include "provider/core/params.h"
#include "provider/core/route.h"
#include "provider/ec/keymgmt.h"

DEFINE_COMMON(KEYEXCH, keyexch)
DEFINE_LIST(keyexch_settable, exchange, true, KEYEXCH_SETTABLE_CTX_PARAMS,
            keyexch_settable_ctx_params)
DEFINE_LIST(keyexch_gettable, exchange, true, KEYEXCH_GETTABLE_CTX_PARAMS,
            keyexch_gettable_ctx_params)

static void *keyexch_new(void *provctx)
{
    return route_new(provctx, NULL);
}

static int keyexch_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct route *route = context;

    route_close(route, OSSL_FUNC_KEYEXCH_FREECTX);

    void *key = route_choose(route, keydata, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
    const struct delegate *delegate = route->keydata ? route->provider->delegate : NULL;
    route->functions = delegate ? delegate->exchange : exchange_functions;
    if (key)
        route->inner = NEXT(route, KEYEXCH_NEWCTX,
                            keyexch_newctx)(delegate ? delegate->provctx : route->provider);

    bool is_started =
        route->inner && NEXT(route, KEYEXCH_INIT, keyexch_init)(route->inner, key, params);
    return route_started(route, keydata, is_started, OSSL_FUNC_KEYEXCH_FREECTX);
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

        if (theirs != peer->delegate)
            delegate_free(peer->provider, theirs);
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
        route_trace(route, "derive");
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
