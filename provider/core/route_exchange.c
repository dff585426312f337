/* Key agreement, by way of a route. */
#include "provider/core/key_params.h"
#include "provider/core/operations.h"
#include "provider/core/route.h"

DEFINE_COMMON(KEYEXCH, keyexch)

static void *keyexch_new(void *provctx)
{
    return route_new(provctx, NULL);
}

static int keyexch_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct route *route = context;

    route_close(route, OSSL_FUNC_KEYEXCH_FREECTX);

    void *key = route_choose(route, OSSL_OP_KEYEXCH, keydata, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
    if (key)
        route->inner = NEXT(route, KEYEXCH_NEWCTX, keyexch_newctx)(route->provctx);

    bool is_started =
        route->inner && NEXT(route, KEYEXCH_INIT, keyexch_init)(route->inner, key, params);
    return route_started(route, keydata, is_started, OSSL_FUNC_KEYEXCH_FREECTX);
}

static int take_public(const OSSL_PARAM params[], void *peer)
{
    return key_import_parts(peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
}

/* A key of ours with the public half of a peer that the default provider holds. It has no curve if
 * the peer's is not the route's. */
static struct key *our_copy(const struct route *route, const struct key *peer)
{
    struct key *copy = key_copy(route->key, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS);

    if (!copy)
        return NULL;
    if (!keymgmt_match(copy, peer, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS))
        copy->curve_name = NULL;
    return key_keep_if(copy, !copy->curve_name || keymgmt_export((void *)peer, EVP_PKEY_PUBLIC_KEY,
                                                                 take_public, copy));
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
            delegate_free(peer->algorithm, theirs);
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

const OSSL_DISPATCH routed_exchange_functions[] = {
    DISPATCH(KEYEXCH_NEWCTX, keyexch_newctx, keyexch_new),
    DISPATCH(KEYEXCH_FREECTX, keyexch_freectx, keyexch_free),
    DISPATCH(KEYEXCH_DUPCTX, keyexch_dupctx, keyexch_dup),
    DISPATCH(KEYEXCH_INIT, keyexch_init, keyexch_init),
    DISPATCH(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
    DISPATCH(KEYEXCH_DERIVE, keyexch_derive, derive),
    DISPATCH(KEYEXCH_SET_CTX_PARAMS, keyexch_set_ctx_params, keyexch_set),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, keyexch_get),
    DISPATCH_END,
};
