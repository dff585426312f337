/* What the provider says about itself, to `openssl list` and to `curvesmith doctor`. */
#include "provider/core/context.h"
#include "provider/core/param_table.h"

#define LIST_SIZE 4096

static int set_names(OSSL_PARAM *param, struct domain *domains, size_t count, bool delegated)
{
    char list[LIST_SIZE] = "";

    for (size_t i = 0; i < count; i++) {
        if (domains[i].is_delegated != delegated || !domain_is_sound(&domains[i]))
            continue;
        OPENSSL_strlcat(list, *list ? "," : "", sizeof list);
        OPENSSL_strlcat(list, domains[i].name, sizeof list);
    }
    return OSSL_PARAM_set_utf8_string(param, list);
}

static int set_problems(OSSL_PARAM *param, struct provider *provider)
{
    for (size_t i = 0; i < provider->type_count; i++)
        domain_is_sound(&provider->types[i]);
    pthread_mutex_lock(&provider->lock);
    int set = OSSL_PARAM_set_utf8_string(param, provider->problems);
    pthread_mutex_unlock(&provider->lock);
    return set;
}

#define GETTABLE(PLAIN, CALL)                                                                      \
    PLAIN(utf8_ptr, OSSL_PROV_PARAM_NAME, "curvesmith")                                            \
    PLAIN(utf8_ptr, OSSL_PROV_PARAM_VERSION, CURVESMITH_VERSION)                                   \
    PLAIN(utf8_ptr, OSSL_PROV_PARAM_BUILDINFO, provider->build_info)                               \
    PLAIN(int, OSSL_PROV_PARAM_STATUS, 1)                                                          \
    PLAIN(utf8_string, "backend", backend_name(provider->choice.backend))                          \
    CALL(utf8_string, "key-types", set_names(param, provider->types, provider->type_count, false)) \
    CALL(utf8_string, "replaced-curves",                                                           \
         set_names(param, provider->ec_groups, provider->ec_group_count, false))                   \
    CALL(utf8_string, "delegated-curves",                                                          \
         set_names(param, provider->ec_groups, provider->ec_group_count, true))                    \
    CALL(utf8_string, "problems", set_problems(param, provider))

int status_get_params(void *provctx, OSSL_PARAM params[])
{
    struct provider *provider = provctx;

    return GET_PARAMS(GETTABLE);
}

const OSSL_PARAM *status_gettable_params(ossl_unused void *provctx)
{
    static const OSSL_PARAM list[] = PARAM_LIST(GETTABLE);

    return list;
}
