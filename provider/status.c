/* What the provider says about itself, to `openssl list` and to `curvesmith doctor`. */
#include "provider/core/context.h"

#define LIST_SIZE 4096

const OSSL_PARAM *status_gettable_params(void *provctx)
{
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_utf8_string("backend", NULL, 0),
        OSSL_PARAM_utf8_string("key-types", NULL, 0),
        OSSL_PARAM_utf8_string("replaced-curves", NULL, 0),
        OSSL_PARAM_utf8_string("delegated-curves", NULL, 0),
        OSSL_PARAM_utf8_string("problems", NULL, 0),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return params;
}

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

static int answer(struct provider *provider, OSSL_PARAM *param)
{
    if (strcmp(param->key, OSSL_PROV_PARAM_NAME) == 0)
        return OSSL_PARAM_set_utf8_ptr(param, "curvesmith");
    if (strcmp(param->key, OSSL_PROV_PARAM_VERSION) == 0)
        return OSSL_PARAM_set_utf8_ptr(param, CURVESMITH_VERSION);
    if (strcmp(param->key, OSSL_PROV_PARAM_BUILDINFO) == 0)
        return OSSL_PARAM_set_utf8_ptr(param, provider->build_info);
    if (strcmp(param->key, OSSL_PROV_PARAM_STATUS) == 0)
        return OSSL_PARAM_set_int(param, 1);
    if (strcmp(param->key, "backend") == 0)
        return OSSL_PARAM_set_utf8_string(param, backend_name(provider->choice.backend));
    if (strcmp(param->key, "key-types") == 0)
        return set_names(param, provider->types, provider->type_count, false);
    if (strcmp(param->key, "replaced-curves") == 0)
        return set_names(param, provider->ec_groups, provider->ec_group_count, false);
    if (strcmp(param->key, "delegated-curves") == 0)
        return set_names(param, provider->ec_groups, provider->ec_group_count, true);
    if (strcmp(param->key, "problems") == 0)
        return set_problems(param, provider);
    return 1;
}

int status_get_params(void *provctx, OSSL_PARAM params[])
{
    for (OSSL_PARAM *param = params; param && param->key; param++)
        if (!answer(provctx, param))
            return 0;
    return 1;
}
