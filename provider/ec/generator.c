/* Generating `EC` keys. Parameters come one at a time, and only the last shows whose curve it is,
 * so all are kept until then. OpenSSL has no second choice here: we must serve every curve. */
#include "provider/core/delegate.h"
#include "provider/core/report.h"
#include "provider/ec/answers.h"
#include "provider/ec/keymgmt.h"
#include "provider/ec/methods.h"
#include "provider/ec/options.h"

struct generator {
    struct provider *provider;
    int selection;
    OSSL_PARAM *params;

    /* As in OpenSSL, the curve is that of the template, or else is fixed by the first key. */
    bool has_curve;
    struct domain *domain; /* NULL if it is none of ours */
    struct key_options options;
    struct key *template;

    /* The default provider's generator. It hears all parameters, unless they are only a name. */
    void *inner;
    bool inner_has_curve;
};

#define INNER(generator, ID, type) LOOK_UP((generator)->provider->delegate->keymgmt, ID, type)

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
    if (generator->inner)
        INNER(generator, KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup)(generator->inner);
    free_params(generator->params);
    key_free(generator->template);
    OPENSSL_free(generator);
}

static bool open_inner(struct generator *generator)
{
    const struct delegate *delegate = generator->inner ? NULL : delegate_get(generator->provider);

    if (delegate)
        generator->inner = INNER(generator, KEYMGMT_GEN_INIT, keymgmt_gen_init)(
            delegate->provctx, generator->selection, generator->params);
    return generator->inner != NULL;
}

/* What most programs set: a curve's name, and that keys are to carry it, as they would anyway. */
static bool is_only_a_name(const OSSL_PARAM params[])
{
    for (const OSSL_PARAM *param = params; param->key; param++)
        if (param->data_type != OSSL_PARAM_UTF8_STRING || !param->data ||
            !(param_is(param, OSSL_PKEY_PARAM_GROUP_NAME) ||
              (param_is(param, OSSL_PKEY_PARAM_EC_ENCODING) &&
               strcmp(param->data, ec_encoding_names[false]) == 0)))
            return false;
    return true;
}

/* Gives a string its true size, and a curve the name that OpenSSL is sure to know. */
static OSSL_PARAM tidied(struct provider *provider, OSSL_PARAM param)
{
    if (param.data_type != OSSL_PARAM_UTF8_STRING || !param.data)
        return param;

    const struct domain *domain = param_is(&param, OSSL_PKEY_PARAM_GROUP_NAME)
                                      ? ec_group_by_name(provider, param.data)
                                      : NULL;
    return OSSL_PARAM_construct_utf8_string(param.key, domain ? (char *)domain->name : param.data,
                                            0);
}

/* Of each parameter that generation knows, the new value or else the one that we had. */
static OSSL_PARAM *merged(const struct generator *generator, const OSSL_PARAM params[])
{
    OSSL_PARAM all[EC_GENERATION_PARAMS + 1], *end = all;

    for (const OSSL_PARAM *known = ec_generation_params; known->key; known++) {
        const OSSL_PARAM *given = OSSL_PARAM_locate_const(params, known->key);
        const OSSL_PARAM *kept = OSSL_PARAM_locate_const(generator->params, known->key);

        if (given || kept) {
            *end = given ? tidied(generator->provider, *given) : *kept;
            end++->key = known->key; /* which lasts, as the caller's may not */
        }
    }
    *end = OSSL_PARAM_construct_end();
    return OSSL_PARAM_dup(all);
}

static bool tell_inner(struct generator *generator, const OSSL_PARAM params[])
{
    return open_inner(generator) && INNER(generator, KEYMGMT_GEN_SET_PARAMS,
                                          keymgmt_gen_set_params)(generator->inner, params);
}

/* The default provider judges their types, and then gets them again with our tidying. */
int ec_gen_set_params(void *context, const OSSL_PARAM params[])
{
    struct generator *generator = context;

    if (!params || !params->key)
        return 1;
    if ((generator->inner ||
         (!is_only_a_name(params) && delegate_if_active(generator->provider))) &&
        !tell_inner(generator, params))
        return 0;

    OSSL_PARAM *all = merged(generator, params);
    if (!all)
        return 0;
    free_params(generator->params);
    generator->params = all;
    return !generator->inner || tell_inner(generator, all);
}

void *ec_gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    struct generator *generator = OPENSSL_zalloc(sizeof *generator);

    if (!generator)
        return NULL;
    generator->provider = provctx;
    generator->selection = selection;
    if (ec_gen_set_params(generator, params))
        return generator;
    ec_gen_cleanup(generator);
    return NULL;
}

/* OpenSSL calls this before each key. */
int ec_gen_set_template(void *context, void *keydata)
{
    struct generator *generator = context;
    struct key *template = keydata, *former = generator->template;

    if (!ec_has(template, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS))
        return 0;
    generator->template = key_hold(template);
    key_free(former);
    generator->has_curve = true;
    generator->inner_has_curve = false;
    generator->domain = template->domain;
    generator->options = template->options;
    return 1;
}

static bool makes_pairs(const struct generator *generator)
{
    return generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR;
}

static bool give_inner_its_curve(struct generator *generator)
{
    OSSL_FUNC_keymgmt_gen_set_template_fn *set_template =
        INNER(generator, KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template);
    struct key model = {.provider = generator->provider, .options = generator->options};

    if (generator->template && generator->template->delegate)
        return set_template(generator->inner, generator->template->delegate);
    if (generator->inner_has_curve || !generator->domain ||
        (!generator->has_curve && generator->domain->standard)) /* which it reads in `params` */
        return true;

    void *copy = key_set_domain(&model, generator->domain)
                     ? delegate_copy(&model, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS)
                     : NULL;
    bool is_given = copy && set_template(generator->inner, copy);
    delegate_free(generator->provider, copy);
    return is_given;
}

static struct key *generate_by_default(struct generator *generator)
{
    struct provider *provider = generator->provider;
    void *made = NULL;

    if (!generator->inner && !generator->template && generator->domain) {
        made = delegate_generate(generator->domain, makes_pairs(generator));
    } else if (open_inner(generator) && give_inner_its_curve(generator)) {
        made = delegate_run_generator(provider->delegate, generator->inner);
        generator->inner_has_curve |= made != NULL;
    }
    if (made && makes_pairs(generator) && provider->trace)
        delegate_trace(provider, made, "keygen");
    return ec_wrap(provider, generator->domain, made);
}

static int import_parts(const OSSL_PARAM params[], void *key)
{
    return key_import_parts(key, OSSL_KEYMGMT_SELECT_KEYPAIR, params);
}

/* HPKE derives a key from a seed. The default provider knows how, and we take the result. */
static bool derive_from_seed(struct generator *generator, struct key *key)
{
    struct key *made = open_inner(generator) ? generate_by_default(generator) : NULL;
    bool derived = made && ec_export(made, OSSL_KEYMGMT_SELECT_ALL, import_parts, key);

    key_free(made);
    return derived;
}

/* A new key takes only the options of a group, so `point-format` here shapes only the generator of
 * explicit parameters. OpenSSL ignores it, and `encoding`, beside a standard curve's numbers. */
static bool set_options(const struct generator *generator, struct key *key)
{
    bool is_by_numbers = !generator->has_curve && generator->options.was_explicit;

    key->options = generator->options;
    key->options.form = POINT_UNCOMPRESSED;
    key->options.uses_cofactor = key->options.omits_public = false;
    key->options.check = CHECK_DEFAULT;
    return ((is_by_numbers && key->domain->standard) ||
            ec_set_group_form(key, generator->params)) &&
           ec_set_generation_options(key, generator->params);
}

static bool fill(struct generator *generator, struct key *key)
{
    if (!makes_pairs(generator))
        return true;
    if (OSSL_PARAM_locate(generator->params, PARAM_DHKEM_IKM))
        return derive_from_seed(generator, key);
    key_trace(key, "keygen");
    return key_generate(key);
}

static struct key *generate(struct generator *generator)
{
    struct key *key = key_new_in(generator->domain);

    if (!key)
        return NULL;
    ERR_set_mark();
    bool is_plain = set_options(generator, key);
    if (!is_plain && generator->inner && ec_group_is_openssls(key->domain)) {
        ERR_pop_to_mark();
        key_free(key);
        return generate_by_default(generator);
    }
    ERR_clear_last_mark();
    if (is_plain && fill(generator, key))
        return key;
    key_free(key);
    return NULL;
}

static bool is_ours(const struct generator *generator)
{
    const struct domain *domain = generator->domain;

    if (!domain || domain->is_delegated || (generator->template && generator->template->delegate))
        return false;
    return !methods_are_replaced() || !ec_group_is_openssls(domain);
}

/* Like OpenSSL's, this is too quick to report progress. */
void *ec_gen(void *context, OSSL_CALLBACK *progress, void *argument)
{
    struct generator *generator = context;

    (void)progress;
    (void)argument;
    if (!generator->has_curve)
        generator->domain =
            ec_find_group(generator->provider, generator->params, &generator->options);

    struct key *key = is_ours(generator) ? generate(generator) : generate_by_default(generator);
    generator->has_curve |= key != NULL;
    return key;
}
