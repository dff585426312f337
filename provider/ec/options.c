#include "provider/ec/options.h"

#include <strings.h>

#include <openssl/obj_mac.h>

#include "provider/core/params.h"
#include "provider/core/report.h"

const char *const ec_number_names[EXPLICIT_NUMBERS] = {
    [EXPLICIT_P] = OSSL_PKEY_PARAM_EC_P,
    [EXPLICIT_A] = OSSL_PKEY_PARAM_EC_A,
    [EXPLICIT_B] = OSSL_PKEY_PARAM_EC_B,
    [EXPLICIT_ORDER] = OSSL_PKEY_PARAM_EC_ORDER,
    [EXPLICIT_COFACTOR] = OSSL_PKEY_PARAM_EC_COFACTOR,
};
const char *const ec_field_names[] = {SN_X9_62_prime_field, SN_X9_62_characteristic_two_field};
const char *const ec_encoding_names[] = {"named_curve", "explicit", NULL};
const char *const ec_check_names[] = {"default", "named", "named-nist", NULL};

static bool read_explicit(struct ec_explicit *values, const OSSL_PARAM params[])
{
    const OSSL_PARAM *field = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_FIELD_TYPE);
    const OSSL_PARAM *seed = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_SEED);

    if (!param_text(field) || field->data_type != OSSL_PARAM_UTF8_STRING)
        return false;
    values->numbers.is_binary = strcasecmp(field->data, ec_field_names[true]) == 0;
    for (size_t i = 0; i < EXPLICIT_NUMBERS; i++) {
        const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, ec_number_names[i]);

        if ((param || i != EXPLICIT_COFACTOR) &&
            !param_get_integer(param, values->numbers.value[i], EXPLICIT_BYTES))
            return false;
    }
    return strcasecmp(field->data, ec_field_names[values->numbers.is_binary]) == 0 &&
           (!seed || param_get_octets(seed, &values->seed.data, &values->seed.size)) &&
           param_get_octets(OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_GENERATOR),
                            &values->generator.data, &values->generator.size);
}

struct domain *ec_find_group(struct provider *provider, const OSSL_PARAM params[],
                             struct key_options *options)
{
    const OSSL_PARAM *name = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);

    if (!name) {
        struct ec_explicit values = {0};

        return read_explicit(&values, params) ? ec_group_by_values(provider, &values, options)
                                              : NULL;
    }

    struct domain *domain = param_text(name) ? ec_group_by_name(provider, param_text(name)) : NULL;
    if (domain)
        *options = ec_group_options(domain);
    return domain;
}

bool ec_set_group_form(struct key *key, const OSSL_PARAM params[])
{
    size_t encoding = key->options.is_explicit;
    bool is_set =
        params_read_form(key->provider, params, key_forms(key), &key->options.generator_form) &&
        params_read_word(key->provider, params, OSSL_PKEY_PARAM_EC_ENCODING, ec_encoding_names,
                         &encoding);

    key->options.is_explicit = encoding;
    return is_set;
}

bool ec_set_seed(struct key *key, const OSSL_PARAM params[])
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_SEED);
    const uint8_t *seed;
    size_t size;

    if (!param)
        return true;
    if (!param_get_octets(param, &seed, &size) || size > SEED_BYTES_MAX)
        return FAIL(key->provider, PROV_R_INVALID_SEED_LENGTH, "seed must be at most %d octets",
                    SEED_BYTES_MAX);
    memcpy(key->options.seed, seed, size);
    key->options.seed_size = size;
    return true;
}

/* Leaves `flag` alone if the parameter is absent. */
static bool read_flag(const struct key *key, const OSSL_PARAM params[], const char *name,
                      bool *flag)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    int value = *flag;

    if (param && (!OSSL_PARAM_get_int(param, &value) || value < 0 || value > 1))
        return FAIL(key->provider, PROV_R_INVALID_DATA, "%s must be 0 or 1", name);
    *flag = value;
    return true;
}

bool ec_set_generation_options(struct key *key, const OSSL_PARAM params[])
{
    struct key_options *options = &key->options;
    size_t check = options->check;

    if (!read_flag(key, params, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, &options->uses_cofactor) ||
        !params_read_word(key->provider, params, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE,
                          ec_check_names, &check))
        return false;
    options->uses_cofactor &= curve_has_cofactor(key->domain->curve);
    options->check = (enum group_check)check;
    return true;
}

bool ec_set_key_options(struct key *key, const OSSL_PARAM params[])
{
    struct key_options *options = &key->options;
    bool includes_public = !options->omits_public;

    if (!ec_set_generation_options(key, params) ||
        !read_flag(key, params, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, &includes_public))
        return false;
    options->omits_public = !includes_public;
    return params_read_form(key->provider, params, key_forms(key), &options->form) &&
           params_read_form(key->provider, params, key_forms(key), &options->generator_form);
}

void ec_keep_form(struct key *key, uint8_t prefix)
{
    key->options.form = prefix < 4   ? POINT_COMPRESSED
                        : prefix > 4 ? POINT_HYBRID
                                     : POINT_UNCOMPRESSED;
}
