/* What comes into an `EC` key as parameters: a whole key, or changes to one. */
#include <strings.h>

#include "provider/core/delegate.h"
#include "provider/core/keymgmt.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/ec/keymgmt.h"
#include "provider/ec/methods.h"
#include "provider/ec/options.h"

/* True also if it cannot be asked. */
static bool openssl_takes_point(struct domain *domain, const uint8_t *bytes, size_t size)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, (void *)bytes, size),
        OSSL_PARAM_END,
    };
    struct key model = {.provider = domain->provider, .options = KEY_DEFAULT_OPTIONS};

    ERR_set_mark();
    void *copy = key_set_domain(&model, domain)
                     ? delegate_copy(&model, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS)
                     : NULL;
    bool takes = !copy || DELEGATED(&model, KEYMGMT_SET_PARAMS, keymgmt_set_params)(copy, params);
    delegate_free(model.provider, copy);
    ERR_pop_to_mark();
    return takes;
}

bool ec_admits_point(struct domain *domain, const uint8_t *bytes, size_t size)
{
    struct point point;

    if (size > 1 && !curve_has_cofactor(domain->curve))
        return true;

    const struct group *group = domain_group(domain);
    if (!group)
        return false;

    enum refusal refusal = group_decode_point(group, &point, bytes, size,
                                              POINT_UNCOMPRESSED | POINT_COMPRESSED | POINT_HYBRID);
    if (refusal == ACCEPTED || !openssl_takes_point(domain, bytes, size))
        return true;
    return FAIL(
        domain->provider,
        EC_REASON(refusal == REFUSED_POINT_IDENTITY ? EC_R_POINT_AT_INFINITY : EC_R_WRONG_ORDER),
        "%s: %s", domain->name, refusal_text(refusal));
}

static bool admits_param(struct domain *domain, const OSSL_PARAM params[], const char *name)
{
    const uint8_t *bytes;
    size_t size;

    return !domain || !param_get_octets(OSSL_PARAM_locate_const(params, name), &bytes, &size) ||
           ec_admits_point(domain, bytes, size);
}

/* OpenSSL ignores these beside a standard curve's numbers. A curve file exports itself as numbers,
 * and must come back as it was. */
static bool import_group_options(struct key *key, const OSSL_PARAM params[])
{
    const OSSL_PARAM *origin =
        OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS);
    int was_explicit = key->options.was_explicit;

    if (was_explicit && key->domain->standard)
        return true;
    if (origin && !OSSL_PARAM_get_int(origin, &was_explicit))
        return false;
    key->options.was_explicit = was_explicit > 0;
    key->options.is_explicit &= key->options.was_explicit;
    return ec_set_group_form(key, params) && ec_set_seed(key, params);
}

static bool import_plain(struct key *key, struct domain *domain, int selection,
                         const OSSL_PARAM params[])
{
    return key_set_domain(key, domain) && import_group_options(key, params) &&
           (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
            key_import_parts(key, selection, params)) &&
           (!(selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS) || ec_set_key_options(key, params));
}

/* We know curves by more names than OpenSSL does, so it gets the one that it is sure to know. */
static void *import_by_default(struct provider *provider, const struct domain *domain,
                               int selection, const OSSL_PARAM params[])
{
    const char *name = param_text(OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME));

    if (!domain || !name || strcasecmp(name, domain->name) == 0)
        return delegate_import(provider, selection, params);

    size_t count = 0;
    while (params[count].key)
        count++;
    OSSL_PARAM *renamed = OPENSSL_memdup(params, (count + 1) * sizeof *params);
    if (!renamed)
        return NULL;
    *OSSL_PARAM_locate(renamed, OSSL_PKEY_PARAM_GROUP_NAME) =
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)domain->name, 0);

    void *made = delegate_import(provider, selection, renamed);
    OPENSSL_free(renamed);
    return made;
}

static bool import(struct key *key, int selection, const OSSL_PARAM params[])
{
    struct provider *provider = key->provider;
    struct domain *domain = ec_find_group(provider, params, &key->options);

    if (domain && !domain->is_delegated) {
        bool is_by_numbers = key->options.was_explicit;

        ERR_set_mark();
        bool is_plain = import_plain(key, domain, selection, params);
        if (is_plain || !(is_by_numbers || ec_group_is_openssls(domain)) ||
            !delegate_if_active(provider)) {
            ERR_clear_last_mark();
            return is_plain;
        }
        ERR_pop_to_mark();
    }
    if (!ec_hand_over(key, import_by_default(provider, domain, selection, params)))
        return false;
    key->domain = domain ? domain : delegate_find_group(provider, key->delegate);
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
        admits_param(key->domain, params, OSSL_PKEY_PARAM_PUB_KEY))
        return true;
    key_drop_delegate(key);
    return false;
}

int ec_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct key *key = keydata, made = {.provider = key->provider};
    bool is_made =
        selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS && import(&made, selection, params);

    if (is_made) {
        key_drop_delegate(key);
        *key = made;
        methods_notice(key, selection, params);
    }
    ct_wipe(&made, sizeof made);
    return is_made;
}

static bool set_plain(struct key *key, const OSSL_PARAM params[])
{
    const OSSL_PARAM *point = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);

    if (!key->domain)
        return FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");
    if (!ec_set_group_form(key, params) || !ec_set_seed(key, params) ||
        !keymgmt_set_encoded_public(key, params, key_forms(key)))
        return false;
    if (point)
        ec_keep_form(key, *(const uint8_t *)point->data);
    return ec_set_key_options(key, params);
}

int ec_set_params(void *keydata, const OSSL_PARAM params[])
{
    struct key *key = keydata;
    void *copy = NULL;

    if (!key)
        return 0;
    if (!key->delegate) {
        ERR_set_mark();
        bool is_set = set_plain(key, params);
        if (!(copy = delegate_appeal(key, is_set)))
            return is_set;
    }

    bool is_set =
        admits_param(key->domain, params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) &&
        DELEGATED(key, KEYMGMT_SET_PARAMS, keymgmt_set_params)(copy ? copy : key->delegate, params);
    if (copy && is_set)
        ec_hand_over(key, copy);
    else
        delegate_free(key->provider, copy);
    return is_set;
}
