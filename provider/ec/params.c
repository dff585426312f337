#include "provider/ec/params.h"

#include <strings.h>

#include <openssl/obj_mac.h>

#include "provider/ec/groups.h"
#include "provider/report.h"

#define TEXT(NAME) OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_##NAME, NULL, 0)
#define OCTETS(NAME) OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_##NAME, NULL, 0)
#define NUMBER(NAME) OSSL_PARAM_BN(OSSL_PKEY_PARAM_##NAME, NULL, 0)
#define INTEGER(NAME) OSSL_PARAM_int(OSSL_PKEY_PARAM_##NAME, NULL)

#define OPTION_PARAMS                                                                              \
    TEXT(EC_ENCODING), TEXT(EC_POINT_CONVERSION_FORMAT), TEXT(EC_GROUP_CHECK_TYPE),                \
        OCTETS(EC_SEED), INTEGER(USE_COFACTOR_ECDH)
#define GROUP_PARAMS                                                                               \
    TEXT(GROUP_NAME), TEXT(EC_FIELD_TYPE), NUMBER(EC_P), NUMBER(EC_A), NUMBER(EC_B),               \
        OCTETS(EC_GENERATOR), NUMBER(EC_ORDER), NUMBER(EC_COFACTOR)

/* clang-format off */
const OSSL_PARAM ec_key_params[] = {
    GROUP_PARAMS, OPTION_PARAMS, INTEGER(EC_DECODED_FROM_EXPLICIT_PARAMS), INTEGER(EC_INCLUDE_PUBLIC),
    INTEGER(BITS), INTEGER(SECURITY_BITS), INTEGER(MAX_SIZE), TEXT(DEFAULT_DIGEST),
    INTEGER(EC_CHAR2_M), TEXT(EC_CHAR2_TYPE), INTEGER(EC_CHAR2_TP_BASIS),
    INTEGER(EC_CHAR2_PP_K1), INTEGER(EC_CHAR2_PP_K2), INTEGER(EC_CHAR2_PP_K3),
    OCTETS(ENCODED_PUBLIC_KEY), OCTETS(PUB_KEY), NUMBER(EC_PUB_X), NUMBER(EC_PUB_Y), NUMBER(PRIV_KEY),
    OSSL_PARAM_END,
};

const OSSL_PARAM ec_settable_params[] = {
    OPTION_PARAMS, INTEGER(EC_INCLUDE_PUBLIC), OCTETS(ENCODED_PUBLIC_KEY), OSSL_PARAM_END,
};

const OSSL_PARAM ec_generation_params[] = {
    GROUP_PARAMS, OPTION_PARAMS, OSSL_PARAM_octet_string(PARAM_DHKEM_IKM, NULL, 0), OSSL_PARAM_END,
};
/* clang-format on */

static const char *const number_names[EC_NUMBERS] = {
    [EC_P] = OSSL_PKEY_PARAM_EC_P,
    [EC_A] = OSSL_PKEY_PARAM_EC_A,
    [EC_B] = OSSL_PKEY_PARAM_EC_B,
    [EC_ORDER] = OSSL_PKEY_PARAM_EC_ORDER,
    [EC_COFACTOR] = OSSL_PKEY_PARAM_EC_COFACTOR,
};

/* By is_binary, is_explicit and enum group_check. */
static const char *const field_names[] = {SN_X9_62_prime_field, SN_X9_62_characteristic_two_field};
static const char *const encoding_names[] = {"named_curve", "explicit", NULL};
static const char *const check_names[] = {"default", "named", "named-nist", NULL};

static bool read_text(const OSSL_PARAM params[], const char *name, char *text, size_t size)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);

    if (!param || !param->data)
        return false;
    if (param->data_type == OSSL_PARAM_UTF8_PTR)
        return OPENSSL_strlcpy(text, *(const char **)param->data, size) < size;
    return param->data_type == OSSL_PARAM_UTF8_STRING &&
           OSSL_PARAM_get_utf8_string(param, &text, size);
}

static bool read_explicit(struct ec_explicit *values, const OSSL_PARAM params[])
{
    char field[64];

    if (!read_text(params, OSSL_PKEY_PARAM_EC_FIELD_TYPE, field, sizeof field))
        return false;
    values->numbers.is_binary = strcasecmp(field, field_names[true]) == 0;
    for (size_t i = 0; i < EC_NUMBERS; i++) {
        const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, number_names[i]);

        if ((param || i != EC_COFACTOR) &&
            !param_get_integer(param, values->numbers.value[i], EC_NUMBER_BYTES))
            return false;
    }
    param_get_octets(OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_SEED), &values->seed,
                     &values->seed_size);
    return strcasecmp(field, field_names[values->numbers.is_binary]) == 0 &&
           param_get_octets(OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_GENERATOR),
                            &values->generator, &values->generator_size);
}

static bool read_flag(const OSSL_PARAM params[], const char *name, bool *flag)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    int value = *flag;

    if (param && !OSSL_PARAM_get_int(param, &value))
        return false;
    *flag = value != 0;
    return true;
}

struct domain *ec_params_find_group(struct provider *provider, const OSSL_PARAM params[],
                                    struct key_options *options)
{
    char name[CURVE_OID_SIZE];
    struct ec_explicit values = {0};
    struct domain *domain = NULL;

    if (read_text(params, OSSL_PKEY_PARAM_GROUP_NAME, name, sizeof name))
        domain = ec_group_by_name(provider, name, options);
    else if (read_explicit(&values, params))
        domain = ec_group_by_values(provider, &values, options);
    read_flag(params, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, &options->was_explicit);
    options->is_explicit &= options->was_explicit;
    return domain;
}

static bool set_seed(struct key *key, const OSSL_PARAM *param)
{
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

bool ec_params_set_options(struct key *key, const OSSL_PARAM params[])
{
    const struct provider *provider = key->provider;
    struct key_options *options = &key->options;
    size_t encoding = options->is_explicit, check = options->check;
    bool includes_public = !options->omits_public;

    if (!params_read_word(provider, params, OSSL_PKEY_PARAM_EC_ENCODING, encoding_names,
                          &encoding) ||
        !params_read_word(provider, params, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, check_names,
                          &check) ||
        !params_read_form(provider, params, key_forms(key), &options->form) ||
        !params_read_form(provider, params, key_forms(key), &options->generator_form) ||
        !read_flag(params, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, &includes_public) ||
        !read_flag(params, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, &options->uses_cofactor))
        return false;
    options->is_explicit = encoding;
    options->check = (enum group_check)check;
    options->omits_public = !includes_public;
    options->uses_cofactor &= strcmp(key->domain->curve->h, "1") != 0;
    return set_seed(key, OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_SEED));
}

static bool answer_number(const struct key *key, OSSL_PARAM *param, enum ec_number which)
{
    struct ec_numbers numbers;
    size_t size = EC_NUMBER_BYTES;

    ec_group_numbers(key->domain, &numbers);
    const uint8_t *digits = ec_number_trim(numbers.value[which], &size);
    return param_set_bytes(param, digits, size);
}

static bool answer_coordinate(const struct key *key, OSSL_PARAM *param, const struct number *value)
{
    uint8_t bytes[NUMBER_BYTES];
    size_t size = group_sizes(key->group)->element_bytes;

    words_to_bytes(bytes, size, value->word);
    return !key->has_public || param_set_bytes(param, bytes, size);
}

static bool answer_basis(const unsigned *poly, OSSL_PARAM *param)
{
    bool is_trinomial = poly[2] == 0;

    if (param_is(param, OSSL_PKEY_PARAM_EC_CHAR2_M))
        return OSSL_PARAM_set_uint(param, poly[0]);
    if (param_is(param, OSSL_PKEY_PARAM_EC_CHAR2_TYPE))
        return OSSL_PARAM_set_utf8_string(param,
                                          is_trinomial ? SN_X9_62_tpBasis : SN_X9_62_ppBasis);
    if (param_is(param,
                 is_trinomial ? OSSL_PKEY_PARAM_EC_CHAR2_TP_BASIS : OSSL_PKEY_PARAM_EC_CHAR2_PP_K3))
        return OSSL_PARAM_set_uint(param, poly[1]);
    if (param_is(param, OSSL_PKEY_PARAM_EC_CHAR2_PP_K2) && !is_trinomial)
        return OSSL_PARAM_set_uint(param, poly[2]);
    if (param_is(param, OSSL_PKEY_PARAM_EC_CHAR2_PP_K1) && !is_trinomial)
        return OSSL_PARAM_set_uint(param, poly[3]);
    return true;
}

static bool answer_group(const struct key *key, OSSL_PARAM *param)
{
    const struct curve *curve = key->domain->curve;
    bool is_binary = curve->family == FAMILY_BINARY;
    uint8_t bytes[ELEMENT_BYTES_MAX];

    if (param_is(param, OSSL_PKEY_PARAM_GROUP_NAME))
        return OSSL_PARAM_set_utf8_string(param, key->domain->name);
    if (param_is(param, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_uint(param, ec_group_security_bits(key->domain));
    if (param_is(param, OSSL_PKEY_PARAM_EC_FIELD_TYPE))
        return OSSL_PARAM_set_utf8_string(param, field_names[is_binary]);
    if (param_is(param, "security-category")) /* against quantum computers */
        return OSSL_PARAM_set_int(param, 0);
    if (param_is(param, "field-degree")) {
        struct number p = number_from_hex_vartime(is_binary ? "0" : curve->p);

        return OSSL_PARAM_set_uint(param, is_binary ? curve->poly[0] : number_length_vartime(&p));
    }
    if (param_is(param, OSSL_PKEY_PARAM_EC_GENERATOR))
        return param_set_bytes(
            param, bytes,
            ec_group_encode_generator(key->group, bytes, key->options.generator_form));
    for (enum ec_number i = 0; i < EC_NUMBERS; i++)
        if (param_is(param, number_names[i]))
            return answer_number(key, param, i);
    return !is_binary || answer_basis(curve->poly, param);
}

static bool answer_options(const struct key_options *options, OSSL_PARAM *param)
{
    if (param_is(param, OSSL_PKEY_PARAM_EC_ENCODING))
        return OSSL_PARAM_set_utf8_string(param, encoding_names[options->is_explicit]);
    if (param_is(param, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS))
        return OSSL_PARAM_set_int(param, options->was_explicit);
    if (param_is(param, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE))
        return OSSL_PARAM_set_utf8_string(param, check_names[options->check]);
    if (param_is(param, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH))
        return OSSL_PARAM_set_int(param, options->uses_cofactor);
    if (param_is(param, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC) && options->omits_public)
        return OSSL_PARAM_set_int(param, 0);
    if (param_is(param, OSSL_PKEY_PARAM_EC_SEED) && options->seed_size > 0)
        return param_set_bytes(param, options->seed, options->seed_size);
    return true;
}

bool ec_params_answer(const struct key *key, OSSL_PARAM *param)
{
    if (param_is(param, OSSL_PKEY_PARAM_EC_PUB_X))
        return answer_coordinate(key, param, &key->point.x);
    if (param_is(param, OSSL_PKEY_PARAM_EC_PUB_Y))
        return answer_coordinate(key, param, &key->point.y);
    return key_answer(key, param) && answer_options(&key->options, param) &&
           answer_group(key, param);
}

/* Other providers do not know a curve file's name, and refuse numbers that claim to have one. */
static void export_group(struct export_list *list, const struct key *key, enum point_form form)
{
    if (key->domain->standard) {
        export_add(list, OSSL_PKEY_PARAM_GROUP_NAME, OSSL_PARAM_UTF8_STRING);
    } else {
        export_add(list, OSSL_PKEY_PARAM_EC_FIELD_TYPE, OSSL_PARAM_UTF8_STRING);
        export_add(list, OSSL_PKEY_PARAM_EC_GENERATOR, OSSL_PARAM_OCTET_STRING);
        for (size_t i = 0; i < EC_NUMBERS; i++)
            export_add(list, number_names[i], OSSL_PARAM_UNSIGNED_INTEGER);
    }
    if (key->domain->standard || key->options.is_explicit)
        export_add(list, OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PARAM_UTF8_STRING);
    if (key->options.is_explicit) /* even an empty seed, which replaces that of the name */
        list->params[list->count++] = OSSL_PARAM_construct_octet_string(
            OSSL_PKEY_PARAM_EC_SEED, (void *)key->options.seed, key->options.seed_size);
    list->params[list->count++] = OSSL_PARAM_construct_utf8_string(
        OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, (char *)form_name(form), 0);
    export_add(list, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, OSSL_PARAM_INTEGER);
}

int ec_params_export(const struct key *key, int selection, OSSL_CALLBACK *callback, void *argument)
{
    struct export_list list = {.key = key, .answer = ec_params_answer};

    export_group(&list, key,
                 selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? key->options.form
                                                         : key->options.generator_form);
    export_add_parts(&list, selection, OSSL_PARAM_UNSIGNED_INTEGER);
    if (selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS) {
        export_add(&list, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PARAM_UTF8_STRING);
        export_add(&list, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, OSSL_PARAM_INTEGER);
        export_add(&list, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, OSSL_PARAM_INTEGER);
    }
    return export_finish(&list, callback, argument);
}
