#include "provider/ec/keymgmt.h"

#include <openssl/err.h>

#include "provider/algorithms.h"
#include "provider/ec/delegate.h"
#include "provider/ec/parameters.h"
#include "provider/ec/params.h"
#include "provider/keymgmt.h"
#include "provider/report.h"

static void *new_key(void *provctx)
{
    return key_new(provctx);
}

static bool has_curve(const struct key *key)
{
    return key->domain || FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");
}

/* Drops all that the key held. NULL is the failure of whoever made `delegate`. */
static bool hand_over(struct key *key, void *delegate)
{
    struct provider *provider = key->provider;

    if (!delegate)
        return false;
    ct_wipe(key, sizeof *key);
    key->provider = provider;
    key->delegate = delegate;
    return true;
}

void *ec_dup(const void *keydata, int selection)
{
    const struct key *key = keydata;

    if (!key->delegate)
        return keymgmt_dup(key, selection);

    struct key *copy = key_new(key->provider);
    if (copy && hand_over(copy, DELEGATED(key, KEYMGMT_DUP, keymgmt_dup)(key->delegate, selection)))
        return copy;
    key_free(copy);
    return NULL;
}

static int has(const void *keydata, int selection)
{
    const struct key *key = keydata;

    if (key && key->delegate)
        return DELEGATED(key, KEYMGMT_HAS, keymgmt_has)(key->delegate, selection);
    return keymgmt_has(key, selection);
}

static int match(const void *keydata1, const void *keydata2, int selection)
{
    const struct key *a = keydata1, *b = keydata2;

    if (a->delegate && b->delegate)
        return DELEGATED(a, KEYMGMT_MATCH, keymgmt_match)(a->delegate, b->delegate, selection);
    return keymgmt_match(a, b, selection);
}

static int validate(const void *keydata, int selection, int check)
{
    const struct key *key = keydata;

    if (key->delegate)
        return DELEGATED(key, KEYMGMT_VALIDATE, keymgmt_validate)(key->delegate, selection, check);
    if (!has_curve(key))
        return 0;
    if (selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS &&
        key->options.check == CHECK_NAMED_NIST &&
        !(key->domain->standard && key->domain->standard->nist_name))
        return FAIL(key->provider, PROV_R_INVALID_CURVE, "%s is not one of NIST's curves",
                    key->domain->name);
    return keymgmt_validate(key, selection, check);
}

int ec_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct key *key = keydata;

    if (!(selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS))
        return 0;

    struct key_options options = KEY_DEFAULT_OPTIONS;
    struct domain *domain = ec_params_find_group(key->provider, params, &options);
    if (!domain || domain->is_delegated)
        return (key->delegate || hand_over(key, delegate_new_key(key->provider))) &&
               DELEGATED(key, KEYMGMT_IMPORT, keymgmt_import)(key->delegate, selection, params);

    key_drop_delegate(key);
    key->options = options;
    return key_set_domain(key, domain) && ec_params_set_options(key, params) &&
           (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) || key_import_parts(key, selection, params));
}

int ec_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument)
{
    const struct key *key = keydata;

    if (key->delegate)
        return DELEGATED(key, KEYMGMT_EXPORT, keymgmt_export)(key->delegate, selection, callback,
                                                              argument);
    return selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS && has_curve(key) &&
           ec_params_export(key, selection, callback, argument);
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    const struct key *key = keydata;

    if (key->delegate)
        return DELEGATED(key, KEYMGMT_GET_PARAMS, keymgmt_get_params)(key->delegate, params);
    if (!has_curve(key))
        return 0;
    for (OSSL_PARAM *param = params; param && param->key; param++)
        if (!ec_params_answer(key, param))
            return 0;
    return 1;
}

/* As in OpenSSL, a key goes on to write its point in the form in which it read it. */
static void keep_form(struct key *key, uint8_t prefix)
{
    key->options.form = prefix < 4   ? POINT_COMPRESSED
                        : prefix > 4 ? POINT_HYBRID
                                     : POINT_UNCOMPRESSED;
}

static int set_params(void *keydata, const OSSL_PARAM params[])
{
    struct key *key = keydata;
    const OSSL_PARAM *point = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);

    if (key->delegate)
        return DELEGATED(key, KEYMGMT_SET_PARAMS, keymgmt_set_params)(key->delegate, params);
    if (!has_curve(key) || !keymgmt_set_encoded_public(key, params, key_forms(key)))
        return 0;
    if (point)
        keep_form(key, *(const uint8_t *)point->data);
    return ec_params_set_options(key, params);
}

static bool fill_from_file(struct key *key, struct domain *domain, const struct key_parts *parts)
{
    if (!key_set_domain(key, domain) || !key_set_parts(key, parts))
        return false;
    if (parts->public_bytes)
        keep_form(key, parts->public_bytes[0]);
    key->options.omits_public = parts->private_bytes && !parts->public_bytes;
    return true;
}

/* Whatever is unusual is left to the default provider's decoders. We take even a key that it will
 * compute with, which OpenSSL would otherwise copy to us at its first use. */
bool ec_claim_key_file(void *context, const struct key_file *file, struct key **key)
{
    struct key_options options = KEY_DEFAULT_OPTIONS;

    if (strcmp(file->algorithm, OID_EC_PUBLIC_KEY) != 0 || file->is_malformed ||
        !file->parameters ||
        (file->inner_parameters && ASN1_TYPE_cmp(file->parameters, file->inner_parameters) != 0))
        return true;

    struct domain *domain = ec_parameters_read(context, file->parameters, &options);
    if (!domain || (domain->is_delegated && options.is_explicit))
        return true;
    *key = key_new(context);
    if (!*key)
        return false;
    (*key)->options = options;
    if (!domain->is_delegated)
        return fill_from_file(*key, domain, &file->parts);

    ERR_set_mark();
    if (!fill_from_file(*key, domain, &file->parts) ||
        !hand_over(*key, delegate_copy(*key, OSSL_KEYMGMT_SELECT_ALL))) {
        key_free(*key);
        *key = NULL;
    }
    ERR_pop_to_mark();
    return true;
}

static const OSSL_PARAM *transferred_types(int selection)
{
    (void)selection;
    return ec_key_params;
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    (void)provctx;
    return ec_key_params;
}

static const OSSL_PARAM *settable_params(void *provctx)
{
    (void)provctx;
    return ec_settable_params;
}

static const char *operation_name(int operation)
{
    return operation == OSSL_OP_KEYEXCH ? "ECDH" : operation == OSSL_OP_SIGNATURE ? "ECDSA" : NULL;
}

const OSSL_DISPATCH ec_keymgmt_functions[] = {
    DISPATCH(KEYMGMT_NEW, keymgmt_new, new_key),
    DISPATCH(KEYMGMT_FREE, keymgmt_free, keymgmt_free),
    DISPATCH(KEYMGMT_LOAD, keymgmt_load, keymgmt_load),
    DISPATCH(KEYMGMT_DUP, keymgmt_dup, ec_dup),
    DISPATCH(KEYMGMT_HAS, keymgmt_has, has),
    DISPATCH(KEYMGMT_MATCH, keymgmt_match, match),
    DISPATCH(KEYMGMT_VALIDATE, keymgmt_validate, validate),
    DISPATCH(KEYMGMT_IMPORT, keymgmt_import, ec_import),
    DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, transferred_types),
    DISPATCH(KEYMGMT_EXPORT, keymgmt_export, ec_export),
    DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, transferred_types),
    DISPATCH(KEYMGMT_GET_PARAMS, keymgmt_get_params, get_params),
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, gettable_params),
    DISPATCH(KEYMGMT_SET_PARAMS, keymgmt_set_params, set_params),
    DISPATCH(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, settable_params),
    DISPATCH(KEYMGMT_QUERY_OPERATION_NAME, keymgmt_query_operation_name, operation_name),
    DISPATCH(KEYMGMT_GEN_INIT, keymgmt_gen_init, ec_gen_init),
    DISPATCH(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template, ec_gen_set_template),
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, ec_gen_set_params),
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params, ec_gen_settable_params),
    DISPATCH(KEYMGMT_GEN, keymgmt_gen, ec_gen),
    DISPATCH(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, ec_gen_cleanup),
    DISPATCH_END,
};
