#include "provider/ec/keymgmt.h"

#include "provider/algorithms.h"
#include "provider/core/delegate.h"
#include "provider/core/keymgmt.h"
#include "provider/core/report.h"
#include "provider/ec/answers.h"
#include "provider/ec/groups.h"

static void *new_key(void *provctx)
{
    return key_new(provctx);
}

static bool has_curve(const struct key *key)
{
    return key->domain || FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");
}

/* Our own values stay as they are, for any operation that has started with them. */
bool ec_hand_over(struct key *key, void *delegate)
{
    if (!delegate)
        return false;
    key_drop_delegate(key);
    key->delegate = delegate;
    return true;
}

struct key *ec_wrap(struct provider *provider, struct domain *domain, void *delegate)
{
    struct key *key = delegate ? key_new(provider) : NULL;

    if (key) {
        key->domain = domain ? domain : delegate_find_group(provider, delegate);
        key->delegate = delegate;
    } else {
        delegate_free(provider, delegate);
    }
    return key;
}

static void *duplicate(const void *keydata, int selection)
{
    const struct key *key = keydata;

    if (key->delegate)
        return ec_wrap(key->provider, key->domain, delegate_duplicate(key, selection));

    struct key *copy = keymgmt_dup(key, selection);
    if (copy && !(selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS)) {
        copy->options.form = POINT_UNCOMPRESSED;
        copy->options.omits_public = false;
    }
    return copy;
}

int ec_has(const void *keydata, int selection)
{
    const struct key *key = keydata;

    if (key && key->delegate)
        return DELEGATED(key, KEYMGMT_HAS, keymgmt_has)(key->delegate, selection);
    return keymgmt_has(key, selection);
}

int ec_match(const void *keydata1, const void *keydata2, int selection)
{
    const struct key *a = keydata1, *b = keydata2;

    if (!a->delegate && !b->delegate)
        return keymgmt_match(a, b, selection);

    OSSL_FUNC_keymgmt_match_fn *compare = DELEGATED(a, KEYMGMT_MATCH, keymgmt_match);
    if (a->delegate && b->delegate)
        return compare(a->delegate, b->delegate, selection);

    ERR_set_mark();
    void *copy = delegate_copy(a->delegate ? b : a, OSSL_KEYMGMT_SELECT_ALL);
    ERR_pop_to_mark(); /* a curve that OpenSSL lacks is not the other key's */
    int matches = copy && compare(a->delegate ? a->delegate : copy,
                                  a->delegate ? copy : b->delegate, selection);
    delegate_free(a->provider, copy);
    return matches;
}

static bool is_valid(const struct key *key, int selection, int check)
{
    if (!has_curve(key))
        return false;
    if (selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS &&
        key->options.check == CHECK_NAMED_NIST &&
        !(key->domain->standard && key->domain->standard->nist_name))
        return FAIL(key->provider, PROV_R_INVALID_CURVE, "%s is not one of NIST's curves",
                    key->domain->name);
    return keymgmt_validate(key, selection, check);
}

static int validate(const void *keydata, int selection, int check)
{
    const struct key *key = keydata;

    /* With a cofactor of 1, every point of the curve has order n. OpenSSL 3.0 multiplies to see. */
    if (key->domain && !curve_has_cofactor(key->domain->curve))
        check = OSSL_KEYMGMT_VALIDATE_QUICK_CHECK;
    if (key->delegate)
        return DELEGATED(key, KEYMGMT_VALIDATE, keymgmt_validate)(key->delegate, selection, check);
    ERR_set_mark();

    int valid = is_valid(key, selection, check);
    void *copy = delegate_appeal(key, valid);
    if (copy) {
        valid = DELEGATED(key, KEYMGMT_VALIDATE, keymgmt_validate)(copy, selection, check);
        delegate_free(key->provider, copy);
    }
    return valid;
}

int ec_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument)
{
    const struct key *key = keydata;

    if (key && key->delegate)
        return DELEGATED(key, KEYMGMT_EXPORT, keymgmt_export)(key->delegate, selection, callback,
                                                              argument);
    if (!key || !(selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS) ||
        (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        return 0;
    if (!key->domain)
        return FAIL(key->provider, EC_REASON(EC_R_PASSED_NULL_PARAMETER), "the key has no curve");
    return ec_params_export(key, selection, callback, argument);
}

static bool answer_all(const struct key *key, OSSL_PARAM params[])
{
    if (!has_curve(key))
        return false;
    for (OSSL_PARAM *param = params; param && param->key; param++)
        if (!ec_params_answer(key, param))
            return false;
    return true;
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    const struct key *key = keydata;

    if (!key)
        return 0;
    if (key->delegate)
        return DELEGATED(key, KEYMGMT_GET_PARAMS, keymgmt_get_params)(key->delegate, params);
    ERR_set_mark();

    int answered = answer_all(key, params);
    void *copy = delegate_appeal(key, answered);
    if (copy) {
        OSSL_PARAM_set_all_unmodified(params);
        answered = DELEGATED(key, KEYMGMT_GET_PARAMS, keymgmt_get_params)(copy, params);
        delegate_free(key->provider, copy);
    }
    return answered;
}

/* The other lists of parameters are the default provider's. */
#define DEFINE_LIST(name, ID, type, own_list)                                                      \
    static const OSSL_PARAM *name(void *provctx)                                                   \
    {                                                                                              \
        const struct delegate *delegate = delegate_if_active(provctx);                             \
                                                                                                   \
        return delegate ? LOOK_UP(delegate->keymgmt, ID, type)(delegate->provctx) : (own_list);    \
    }

DEFINE_LIST(gettable_params, KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, ec_key_params)
DEFINE_LIST(settable_params, KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, ec_settable_params)

static const OSSL_PARAM *gen_settable_params(void *context, void *provctx)
{
    const struct delegate *delegate = delegate_if_active(provctx);

    (void)context;
    return delegate ? LOOK_UP(delegate->keymgmt, KEYMGMT_GEN_SETTABLE_PARAMS,
                              keymgmt_gen_settable_params)(NULL, delegate->provctx)
                    : ec_generation_params;
}

/* From OpenSSL 3.4 a generator can be asked for parameters, and outside FIPS it has none. The
 * headers of 3.0 lack the two numbers. */
enum { KEYMGMT_GEN_GET_PARAMS = 15, KEYMGMT_GEN_GETTABLE_PARAMS = 16 };

static int gen_get_params(ossl_unused void *context, ossl_unused OSSL_PARAM params[])
{
    return 1;
}

static const OSSL_PARAM *gen_gettable_params(ossl_unused void *context, ossl_unused void *provctx)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    return none;
}

static const char *operation_name(int operation)
{
    return operation == OSSL_OP_KEYEXCH ? "ECDH" : operation == OSSL_OP_SIGNATURE ? "ECDSA" : NULL;
}

const OSSL_DISPATCH ec_keymgmt_functions[] = {
    DISPATCH(KEYMGMT_NEW, keymgmt_new, new_key),
    DISPATCH(KEYMGMT_FREE, keymgmt_free, keymgmt_free),
    DISPATCH(KEYMGMT_LOAD, keymgmt_load, keymgmt_load),
    DISPATCH(KEYMGMT_DUP, keymgmt_dup, duplicate),
    DISPATCH(KEYMGMT_HAS, keymgmt_has, ec_has),
    DISPATCH(KEYMGMT_MATCH, keymgmt_match, ec_match),
    DISPATCH(KEYMGMT_VALIDATE, keymgmt_validate, validate),
    DISPATCH(KEYMGMT_IMPORT, keymgmt_import, ec_import),
    DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, ec_transferred_types),
    DISPATCH(KEYMGMT_EXPORT, keymgmt_export, ec_export),
    DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, ec_transferred_types),
    DISPATCH(KEYMGMT_GET_PARAMS, keymgmt_get_params, get_params),
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, gettable_params),
    DISPATCH(KEYMGMT_SET_PARAMS, keymgmt_set_params, ec_set_params),
    DISPATCH(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, settable_params),
    DISPATCH(KEYMGMT_QUERY_OPERATION_NAME, keymgmt_query_operation_name, operation_name),
    DISPATCH(KEYMGMT_GEN_INIT, keymgmt_gen_init, ec_gen_init),
    DISPATCH(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template, ec_gen_set_template),
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, ec_gen_set_params),
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params, gen_settable_params),
    {KEYMGMT_GEN_GET_PARAMS, (void (*)(void))gen_get_params},
    {KEYMGMT_GEN_GETTABLE_PARAMS, (void (*)(void))gen_gettable_params},
    DISPATCH(KEYMGMT_GEN, keymgmt_gen, ec_gen),
    DISPATCH(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, ec_gen_cleanup),
    DISPATCH_END,
};
