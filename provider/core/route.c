#include "provider/core/route.h"

#include <openssl/crypto.h>

static const OSSL_DISPATCH *functions_of(const struct algorithm *algorithm,
                                         const struct delegate *delegate, int operation)
{
    if (operation == OSSL_OP_KEYEXCH)
        return delegate ? delegate->exchange : algorithm->kind->exchange;
    return delegate ? delegate->signature : algorithm->kind->signature;
}

/* The default provider's list, unless we would compute and have more. */
const OSSL_PARAM *route_list(struct algorithm *algorithm, void *context, int operation, int id)
{
    const struct route *route = context;
    void *theirs = route && route->keydata ? route->inner : NULL;
    bool has_more =
        !theirs && operation == OSSL_OP_SIGNATURE && algorithm->kind->stand_in->signs_with_more();
    const struct delegate *delegate = has_more ? NULL : delegate_if_active(algorithm);

    return OSSL_FUNC_keyexch_gettable_ctx_params(
        dispatch_find(functions_of(algorithm, delegate, operation), id))(
        theirs, delegate ? delegate->provctx : algorithm->provider);
}

struct route *route_new(struct provider *provider, const char *query)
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

void route_close(struct route *route, int free_id)
{
    if (route->inner)
        OSSL_FUNC_keyexch_freectx(dispatch_find(route->functions, free_id))(route->inner);
    route->inner = route->keydata = NULL;
}

void *route_copy(const struct route *route, int dup_id)
{
    struct route *copy = route_new(route->provider, route->query);

    if (!copy || !route->inner)
        return copy;
    *copy = *route;
    copy->inner = OSSL_FUNC_keyexch_dupctx(dispatch_find(route->functions, dup_id))(route->inner);
    if (copy->inner)
        return copy;
    OPENSSL_free(copy);
    return NULL;
}

void *route_choose(struct route *route, int operation, struct key *key, int half)
{
    route->key = key;
    route->algorithm = key->algorithm;
    route->keydata = key->kind->stand_in->key_for(key, half);

    const struct delegate *delegate = route->keydata ? key->algorithm->delegate : NULL;
    route->functions = functions_of(key->algorithm, delegate, operation);
    route->provctx = delegate ? delegate->provctx : key->provider;
    if (delegate)
        return route->keydata;
    return key_needs_curve(key) ? key : NULL;
}

bool route_started(struct route *route, const struct key *key, bool is_started, int free_id)
{
    if (key && route->keydata && route->keydata != key->delegate) /* their context holds it now */
        delegate_free(key->algorithm, route->keydata);
    if (key && !is_started)
        route_close(route, free_id);
    return is_started;
}

void route_trace(const struct route *route, const char *operation)
{
    if (route->keydata && route->provider->trace)
        delegate_trace(route->algorithm, route->keydata, operation);
}
