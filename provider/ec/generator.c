/* Generating `EC` keys. Parameters come one at a time, and only the last shows whose curve it is,
 * so all are kept until then. OpenSSL has no second choice here: we must serve every curve. */
#include "provider/core/key_params.h"
#include "provider/core/operations.h"
#include "provider/core/report.h"
#include "provider/ec/methods.h"
#include "provider/ec/options.h"

struct generator {
    struct algorithm *algorithm;
    int selection;
    OSSL_PARAM *params;

    /* As in OpenSSL, the curve is that of the template, or else is fixed by the first key. */
    bool has_curve;
    struct ec_group *group; /* NULL if it is none of ours */
    struct ec_options options;
    struct key *template;

    /* The default provider's generator. It hears all parameters, unless they are only a name. */
    void *inner;
    bool inner_has_curve;
};

#define INNER(generator, ID, type) DELEGATED((generator)->algorithm, ID, type)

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
    const struct delegate *delegate = generator->inner ? NULL : delegate_get(generator->algorithm);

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
static OSSL_PARAM tidied(struct algorithm *algorithm, OSSL_PARAM param)
{
    if (param.data_type != OSSL_PARAM_UTF8_STRING || !param.data)
        return param;

    const struct ec_group *group = param_is(&param, OSSL_PKEY_PARAM_GROUP_NAME)
                                       ? ec_group_by_name(algorithm, param.data)
                                       : NULL;
    return OSSL_PARAM_construct_utf8_string(param.key,
                                            group ? (char *)group->domain->name : param.data, 0);
}

/* Of each parameter that generation knows, the new value or else the one that we had. */
static OSSL_PARAM *merged(const struct generator *generator, const OSSL_PARAM params[])
{
    OSSL_PARAM all[EC_GEN_SETTABLE_COUNT + 1], *end = all;

    for (const OSSL_PARAM *known = ec_gen_settable; known->key; known++) {
        const OSSL_PARAM *given = OSSL_PARAM_locate_const(params, known->key);
        const OSSL_PARAM *kept = OSSL_PARAM_locate_const(generator->params, known->key);

        if (given || kept) {
            *end = given ? tidied(generator->algorithm, *given) : *kept;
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

/* And nothing else: OpenSSL does not wipe a seed that another replaces. */
static bool tell_inner_tidied_texts(struct generator *generator)
{
    OSSL_PARAM texts[EC_GEN_SETTABLE_COUNT + 1], *end = texts;

    for (const OSSL_PARAM *param = generator->params; param->key; param++)
        if (param->data_type == OSSL_PARAM_UTF8_STRING)
            *end++ = *param;
    *end = OSSL_PARAM_construct_end();
    return tell_inner(generator, texts);
}

/* The default provider gets them as they come, to judge their types. */
int ec_gen_set_params(void *context, const OSSL_PARAM params[])
{
    struct generator *generator = context;

    if (!params || !params->key)
        return 1;
    if ((generator->inner ||
         (!is_only_a_name(params) && delegate_if_active(generator->algorithm))) &&
        !tell_inner(generator, params))
        return 0;

    OSSL_PARAM *all = merged(generator, params);
    if (!all)
        return 0;
    free_params(generator->params);
    generator->params = all;
    return !generator->inner || tell_inner_tidied_texts(generator);
}

void *ec_gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    struct generator *generator = OPENSSL_zalloc(sizeof *generator);

    if (!generator)
        return NULL;
    generator->algorithm = provider_find(provctx, "EC");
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

    if (!keymgmt_has(template, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS))
        return 0;
    generator->template = key_hold(template);
    key_free(former);
    generator->has_curve = true;
    generator->inner_has_curve = false;
    generator->group = as_ec_key(template)->group;
    generator->options = as_ec_key(template)->options;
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

    if (generator->template && generator->template->delegate)
        return set_template(generator->inner, generator->template->delegate);
    if (generator->inner_has_curve || !generator->group ||
        (!generator->has_curve && generator->group->standard)) /* which it reads in `params` */
        return true;

    void *copy = ec_parameters_by_default(generator->group, &generator->options);
    bool is_given = copy && set_template(generator->inner, copy);
    delegate_free(generator->algorithm, copy);
    return is_given;
}

static struct key *generate_by_default(struct generator *generator)
{
    struct algorithm *algorithm = generator->algorithm;
    void *made = NULL;

    if (!generator->inner && !generator->template && generator->group) {
        made = ec_generate_by_default(generator->group, makes_pairs(generator));
    } else if (open_inner(generator) && give_inner_its_curve(generator)) {
        made = delegate_run_generator(algorithm, generator->inner);
        generator->inner_has_curve |= made != NULL;
    }
    if (made && makes_pairs(generator) && algorithm->provider->trace)
        delegate_trace(algorithm, made, "keygen");
    return ec_wrap(algorithm, generator->group, made);
}

static int import_parts(const OSSL_PARAM params[], void *key)
{
    return key_import_parts(key, OSSL_KEYMGMT_SELECT_KEYPAIR, params);
}

/* HPKE derives a key from a seed. The default provider knows how, and we take the result. */
static bool derive_from_seed(struct generator *generator, struct key *key)
{
    struct key *made = open_inner(generator) ? generate_by_default(generator) : NULL;
    bool derived = made && keymgmt_export(made, OSSL_KEYMGMT_SELECT_ALL, import_parts, key);

    key_free(made);
    return derived;
}

/* A new key takes only the options of a group, so `point-format` here shapes only the generator of
 * explicit parameters. OpenSSL ignores it, and `encoding`, beside a standard curve's numbers. */
static bool set_options(const struct generator *generator, struct key *key)
{
    bool is_by_numbers = !generator->has_curve && generator->options.was_explicit;
    struct ec_options *options = &as_ec_key(key)->options;

    *options = generator->options;
    options->omits_public = false;
    options->check = CHECK_DEFAULT;
    return ((is_by_numbers && generator->group->standard) ||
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
    return group_key_generate(key);
}

static struct key *generate(struct generator *generator)
{
    struct key *key = key_new(generator->algorithm);

    if (!key_keep_if(key, key && ec_key_set_group(key, generator->group)))
        return NULL;
    ERR_set_mark();
    bool is_plain = set_options(generator, key);
    if (keep_errors_unless(!is_plain && generator->inner && ec_group_is_openssls(generator->group)))
        return key_keep_if(key, is_plain && fill(generator, key));
    key_free(key);
    return generate_by_default(generator);
}

static bool is_ours(const struct generator *generator)
{
    struct ec_group *group = generator->group;

    if (!group || ec_group_is_delegated(group) ||
        (generator->template && generator->template->delegate))
        return false;
    return !methods_are_replaced() || !ec_group_is_openssls(group);
}

/* Like OpenSSL's, this is too quick to report progress. */
void *ec_gen(void *context, ossl_unused OSSL_CALLBACK *progress, ossl_unused void *argument)
{
    struct generator *generator = context;

    if (!generator->has_curve)
        generator->group =
            ec_find_group(generator->algorithm, generator->params, &generator->options);

    struct key *key = is_ours(generator) ? generate(generator) : generate_by_default(generator);
    generator->has_curve |= key != NULL;
    return key;
}
