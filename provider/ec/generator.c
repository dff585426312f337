/* Generating `EC` keys. Parameters come one at a time, and only the last shows whose curve it is,
 * so all are kept until then. OpenSSL has no second choice here: we must serve every curve. */
#include "provider/ec/delegate.h"
#include "provider/ec/keymgmt.h"
#include "provider/ec/params.h"

struct generator {
    struct provider *provider;
    int selection;
    OSSL_PARAM *params;
    struct key *model; /* whose group goes before any in `params` */
};

static void free_params(OSSL_PARAM *params)
{
    OSSL_PARAM *secret = OSSL_PARAM_locate(params, PARAM_DHKEM_IKM);

    if (secret && secret->data)
        ct_wipe(secret->data, secret->data_size);
    OSSL_PARAM_free(params);
}

void ec_gen_cleanup(void *context)
{
    struct generator *generator = context;

    if (!generator)
        return;
    free_params(generator->params);
    key_free(generator->model);
    OPENSSL_free(generator);
}

int ec_gen_set_params(void *context, const OSSL_PARAM params[])
{
    struct generator *generator = context;

    if (!params || !params->key)
        return 1;
    OSSL_PARAM *merged = OSSL_PARAM_merge(generator->params, params);
    OSSL_PARAM *copy = merged ? OSSL_PARAM_dup(merged) : NULL;
    OSSL_PARAM_free(merged);
    if (!copy)
        return 0;
    free_params(generator->params);
    generator->params = copy;
    return 1;
}

const OSSL_PARAM *ec_gen_settable_params(void *context, void *provctx)
{
    (void)context;
    (void)provctx;
    return ec_generation_params;
}

void *ec_gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    const struct generator empty = {.provider = provctx, .selection = selection};
    struct generator *generator = OPENSSL_memdup(&empty, sizeof empty);

    if (generator && ec_gen_set_params(generator, params))
        return generator;
    ec_gen_cleanup(generator);
    return NULL;
}

int ec_gen_set_template(void *context, void *keydata)
{
    struct generator *generator = context;

    key_free(generator->model);
    generator->model = keydata ? ec_dup(keydata, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS) : NULL;
    return generator->model != NULL;
}

static void *generate_by_default(const struct generator *generator, void *model,
                                 OSSL_CALLBACK *progress, void *argument)
{
    const struct delegate *delegate = delegate_get(generator->provider);
    void *made = NULL;

    if (!delegate)
        return NULL;

    const OSSL_DISPATCH *functions = delegate->keymgmt;
    void *context = LOOK_UP(functions, KEYMGMT_GEN_INIT, keymgmt_gen_init)(
        delegate->provctx, generator->selection, generator->params);
    if (!context)
        return NULL;
    if (!model ||
        LOOK_UP(functions, KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template)(context, model))
        made = LOOK_UP(functions, KEYMGMT_GEN, keymgmt_gen)(context, progress, argument);
    LOOK_UP(functions, KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup)(context);
    if (made && generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR && generator->provider->trace)
        delegate_trace(generator->provider, made, "keygen");
    return made;
}

static int import_parts(const OSSL_PARAM params[], void *key)
{
    return key_import_parts(key, OSSL_KEYMGMT_SELECT_KEYPAIR, params);
}

/* HPKE derives a key from a seed. The default provider knows how, and we take the result. */
static bool derive_from_seed(const struct generator *generator, struct key *key)
{
    void *model = delegate_copy(key, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS);

    if (!model)
        return false;
    void *made = generate_by_default(generator, model, NULL, NULL);
    bool derived = made && DELEGATED(key, KEYMGMT_EXPORT, keymgmt_export)(
                               made, OSSL_KEYMGMT_SELECT_ALL, import_parts, key);
    DELEGATED(key, KEYMGMT_FREE, keymgmt_free)(made);
    DELEGATED(key, KEYMGMT_FREE, keymgmt_free)(model);
    return derived;
}

/* As in OpenSSL, a new key takes only the options of a group, and `point-format` here shapes only
 * the generator of explicit parameters. */
static bool generate(const struct generator *generator, struct key *key, struct domain *domain)
{
    key->options.uses_cofactor = key->options.omits_public = false;
    key->options.check = CHECK_DEFAULT;
    if (!key_set_domain(key, domain) || !ec_params_set_options(key, generator->params))
        return false;
    key->options.form = POINT_UNCOMPRESSED;
    if (!(generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return true;
    if (OSSL_PARAM_locate(generator->params, PARAM_DHKEM_IKM))
        return derive_from_seed(generator, key);
    key_trace(key, "keygen");
    return key_generate(key);
}

void *ec_gen(void *context, OSSL_CALLBACK *progress, void *argument)
{
    const struct generator *generator = context;
    const struct key *model = generator->model;
    struct key *key = key_new(generator->provider);

    if (!key)
        return NULL;
    if (model)
        key->options = model->options;

    struct domain *domain =
        model ? model->domain
              : ec_params_find_group(generator->provider, generator->params, &key->options);
    if (domain && !domain->is_delegated) {
        if (generate(generator, key, domain))
            return key;
    } else {
        key->delegate =
            generate_by_default(generator, model ? model->delegate : NULL, progress, argument);
        if (key->delegate)
            return key;
    }
    key_free(key);
    return NULL;
}
