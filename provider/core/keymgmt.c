/* Key management for our own key types. Like X25519, each has one fixed set of parameters.
 * A key that has only been given its type comes as NULL. */
#include "provider/core/keymgmt.h"

#include "provider/algorithms.h"
#include "provider/core/params.h"
#include "provider/core/report.h"

void *keymgmt_new(struct domain *domain)
{
    return key_new_in(domain);
}

void keymgmt_free(void *keydata)
{
    key_free(keydata);
}

/* A decoder's reference is the address of its pointer, and the key changes hands. */
void *keymgmt_load(const void *reference, size_t size)
{
    struct key **owner = (struct key **)reference;

    if (size != sizeof(struct key *))
        return NULL;
    struct key *key = *owner;
    *owner = NULL;
    return key;
}

void *keymgmt_dup(const void *keydata, int selection)
{
    const struct key *key = keydata;
    struct key *copy = key_new(key->provider);

    if (!copy)
        return NULL;
    *copy = *key;
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        copy->has_public = false;
    if (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) {
        copy->has_private = false;
        ct_wipe(&copy->scalar, sizeof copy->scalar);
    }
    return copy;
}

int keymgmt_has(const void *keydata, int selection)
{
    const struct key *key = keydata;

    return key && (key->domain || !(selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS)) &&
           (key->has_public || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) &&
           (key->has_private || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY));
}

/* A private key always has its public key, which stands for both. */
int keymgmt_match(const void *keydata1, const void *keydata2, int selection)
{
    const struct key *a = keydata1, *b = keydata2;

    if (!a->domain || a->domain != b->domain)
        return 0;
    return !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
           (a->has_public && b->has_public && group_points_equal(a->group, &a->point, &b->point));
}

/* Two things were not checked on the way in: the subgroup of a MODP value, and an `EC` pair. */
int keymgmt_validate(const void *keydata, int selection, int check)
{
    const struct key *key = keydata;

    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY && !key_needs_private(key)) ||
        (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY && !key_needs_public(key)))
        return 0;
    if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY && check == OSSL_KEYMGMT_VALIDATE_FULL_CHECK &&
        !curve_has_points(key->domain->curve)) {
        enum refusal refusal = group_prove_point_vartime(key->group, &key->point);

        if (refusal != ACCEPTED)
            return FAIL(key->provider, PROV_R_INVALID_KEY, "%s: %s", key->domain->name,
                        refusal_text(refusal));
    }
    return (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != OSSL_KEYMGMT_SELECT_KEYPAIR ||
           key_check_pair(key);
}

static bool set_form(struct key *key, const OSSL_PARAM params[])
{
    return params_read_form(key->provider, params, key_forms(key), &key->options.form);
}

static int import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct key *key = keydata;

    if (!set_form(key, params))
        return 0;
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return 1;
    return key_import_parts(key, selection, params) &&
           (key->has_public || FAIL(key->provider, PROV_R_MISSING_KEY,
                                    "%s: neither pub nor priv was given", key->domain->name));
}

/* `priv` goes as octets, which is what EVP_PKEY_get_raw_private_key() wants. */
int keymgmt_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument)
{
    struct export_list list = {.key = keydata, .answer = key_answer};

    if (!keydata)
        return 0;
    export_add_parts(&list, selection, OSSL_PARAM_OCTET_STRING);
    if (selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS)
        export_add(&list, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, OSSL_PARAM_UTF8_STRING);
    return export_finish(&list, callback, argument);
}

#define FORM_PARAM OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0)
#define TRANSFERRED_PARAMS                                                                         \
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),                                     \
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0), FORM_PARAM

static const OSSL_PARAM *transferred_types(int selection)
{
    static const OSSL_PARAM params[] = {TRANSFERRED_PARAMS, OSSL_PARAM_END};

    (void)selection;
    return params;
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    for (OSSL_PARAM *param = params; param && param->key; param++)
        if (!keydata || !key_answer(keydata, param))
            return 0;
    return 1;
}

LIST_PARAMS(gettable_params, OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
            OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
            OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
            OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_DEFAULT_DIGEST, NULL, 0),
            OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
            TRANSFERRED_PARAMS)

bool keymgmt_set_encoded_public(struct key *key, const OSSL_PARAM params[], unsigned forms)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);
    const uint8_t *bytes;
    size_t size;
    struct point point;

    if (!param)
        return true;
    if (!param_get_octets(param, &bytes, &size) || !key_read_point(key, &point, bytes, size, forms))
        return false;
    if (!key_is_ec(key)) { /* whose pairs always match */
        key->has_private = false;
        ct_wipe(&key->scalar, sizeof key->scalar);
    }
    key->point = point;
    key->has_public = true;
    return true;
}

/* This is how a TLS key share arrives. */
static int set_params(void *keydata, const OSSL_PARAM params[])
{
    return keydata && keymgmt_set_encoded_public(keydata, params, POINT_UNCOMPRESSED) &&
           set_form(keydata, params);
}

LIST_PARAMS(settable_params, OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
            FORM_PARAM)

struct generator {
    struct domain *domain;
    int selection;
    enum point_form form;
};

/* libssl names the group, though there is no choice. */
static int gen_set_params(void *context, const OSSL_PARAM params[])
{
    struct generator *generator = context;
    const struct provider *provider = generator->domain->provider;
    const char *const names[] = {generator->domain->name, generator->domain->speed_alias, NULL};
    size_t index;

    return params_read_word(provider, params, OSSL_PKEY_PARAM_GROUP_NAME, names, &index) &&
           params_read_form(provider, params, POINT_UNCOMPRESSED | POINT_COMPRESSED,
                            &generator->form);
}

LIST_CONTEXT_PARAMS(gen_settable_params,
                    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0), FORM_PARAM)

static void gen_cleanup(void *context)
{
    OPENSSL_free(context);
}

void *keymgmt_gen_init(struct domain *domain, int selection, const OSSL_PARAM params[])
{
    struct generator generator = {domain, selection, POINT_UNCOMPRESSED};

    return gen_set_params(&generator, params) ? OPENSSL_memdup(&generator, sizeof generator) : NULL;
}

static void *gen(void *context, OSSL_CALLBACK *progress, void *argument)
{
    const struct generator *generator = context;
    struct key *key = key_new_in(generator->domain);

    (void)progress;
    (void)argument;
    if (!key)
        return NULL;
    key->options.form = generator->form;
    if (!(generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return key;
    key_trace(key, "keygen");
    if (key_generate(key))
        return key;
    key_free(key);
    return NULL;
}

const OSSL_DISPATCH keymgmt_functions[] = {
    DISPATCH(KEYMGMT_FREE, keymgmt_free, keymgmt_free),
    DISPATCH(KEYMGMT_LOAD, keymgmt_load, keymgmt_load),
    DISPATCH(KEYMGMT_DUP, keymgmt_dup, keymgmt_dup),
    DISPATCH(KEYMGMT_HAS, keymgmt_has, keymgmt_has),
    DISPATCH(KEYMGMT_MATCH, keymgmt_match, keymgmt_match),
    DISPATCH(KEYMGMT_VALIDATE, keymgmt_validate, keymgmt_validate),
    DISPATCH(KEYMGMT_IMPORT, keymgmt_import, import),
    DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, transferred_types),
    DISPATCH(KEYMGMT_EXPORT, keymgmt_export, keymgmt_export),
    DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, transferred_types),
    DISPATCH(KEYMGMT_GET_PARAMS, keymgmt_get_params, get_params),
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, gettable_params),
    DISPATCH(KEYMGMT_SET_PARAMS, keymgmt_set_params, set_params),
    DISPATCH(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, settable_params),
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, gen_set_params),
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params, gen_settable_params),
    DISPATCH(KEYMGMT_GEN, keymgmt_gen, gen),
    DISPATCH(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, gen_cleanup),
    DISPATCH_END,
};
