#include "provider/core/route.h"

#include "provider/core/keymgmt.h"
#include "provider/core/report.h"
#include "provider/ec/methods.h"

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

/* A key that lacks the half goes there too, to a method that holds it or to fail as OpenSSL's
 * would. */
static void *key_for_default(const struct key *key, int half)
{
    bool needs_private = half == OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
    void *found = key->may_have_method && needs_private ? methods_find(key) : NULL;

    if (found || key->delegate)
        return found ? found : key->delegate;
    ERR_set_mark();
    return delegate_appeal(key, keymgmt_has(key, half) && !methods_are_replaced());
}

void *route_choose(struct route *route, struct key *key, int half)
{
    route->domain = key->domain;
    route->keydata = key_for_default(key, half);
    if (route->keydata)
        return route->keydata;
    if (!key->group)
        FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");
    return key->group ? key : NULL;
}

bool route_started(struct route *route, const struct key *key, bool is_started, int free_id)
{
    if (key && route->keydata && route->keydata != key->delegate) /* their context holds it now */
        delegate_free(key->provider, route->keydata);
    if (key && !is_started)
        route_close(route, free_id);
    return is_started;
}

void route_trace(const struct route *route, const char *operation)
{
    if (route->keydata && route->provider->trace)
        delegate_trace(route->provider, route->keydata, operation);
}
