#include "provider/ec/answers.h"

#include <openssl/obj_mac.h>

#include "provider/core/versions.h"
#include "provider/ec/options.h"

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

const OSSL_PARAM ec_generation_params[EC_GENERATION_PARAMS + 1] = {
    GROUP_PARAMS, OPTION_PARAMS, OSSL_PARAM_octet_string(PARAM_DHKEM_IKM, NULL, 0), OSSL_PARAM_END,
};

/* OpenSSL asks for these without naming a provider's context, so they cannot be passed on. */
#define PRIVATE_PART NUMBER(PRIV_KEY),
#define PUBLIC_PART OCTETS(PUB_KEY),
#define GROUP_PART                                                                                 \
    TEXT(GROUP_NAME), TEXT(EC_ENCODING), TEXT(EC_POINT_CONVERSION_FORMAT), TEXT(EC_FIELD_TYPE),    \
    NUMBER(EC_P), NUMBER(EC_A), NUMBER(EC_B), OCTETS(EC_GENERATOR), NUMBER(EC_ORDER),              \
    NUMBER(EC_COFACTOR), OCTETS(EC_SEED), INTEGER(EC_DECODED_FROM_EXPLICIT_PARAMS),
#define OTHER_PART INTEGER(USE_COFACTOR_ECDH), INTEGER(EC_INCLUDE_PUBLIC),
#define LIST(...) (const OSSL_PARAM[]){__VA_ARGS__ OSSL_PARAM_END}
#define WITH_EACH_HALF(...)                                                                        \
    LIST(__VA_ARGS__), LIST(PRIVATE_PART __VA_ARGS__), LIST(PUBLIC_PART __VA_ARGS__),              \
    LIST(PRIVATE_PART PUBLIC_PART __VA_ARGS__)

static const OSSL_PARAM *const transferred[2][8] = {
    {WITH_EACH_HALF(), WITH_EACH_HALF(GROUP_PART)},
    {WITH_EACH_HALF(OTHER_PART), WITH_EACH_HALF(GROUP_PART OTHER_PART)},
};
/* clang-format on */

const OSSL_PARAM *ec_transferred_types(int selection)
{
    return transferred[(selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS) != 0]
                      [selection &
                       (OSSL_KEYMGMT_SELECT_KEYPAIR | OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS)];
}

static bool answer_integer(OSSL_PARAM *param, const uint8_t *bytes, size_t size)
{
    struct bytes digits = bytes_trimmed_vartime((struct bytes){bytes, size});

    return param->data_type == OSSL_PARAM_UNSIGNED_INTEGER &&
           param_set_bytes(param, digits.data, digits.size);
}

static bool answer_number(const struct key *key, OSSL_PARAM *param, enum explicit_number which)
{
    struct explicit_numbers numbers;

    explicit_numbers_of(&numbers, key->domain->curve);
    return answer_integer(param, numbers.value[which], EXPLICIT_BYTES);
}

static bool answer_coordinate(OSSL_PARAM *param, const struct number *value)
{
    uint8_t bytes[NUMBER_BYTES];

    words_to_bytes(bytes, sizeof bytes, value->word);
    return answer_integer(param, bytes, sizeof bytes);
}

/* OpenSSL pads the integer to the size of n, and no further. */
static bool answer_private(const struct key *key, OSSL_PARAM *param)
{
    size_t size = group_sizes(key->group)->scalar_bytes;

    if (param->data_type == OSSL_PARAM_UNSIGNED_INTEGER && param->data && param->data_size > size)
        param->data_size = size;
    return key_answer(key, param);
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
    const unsigned *poly = curve_polynomial(curve);
    uint8_t bytes[ELEMENT_BYTES_MAX];

    if (param_is(param, OSSL_PKEY_PARAM_GROUP_NAME))
        return OSSL_PARAM_set_utf8_string(param, key->domain->name);
    if (param_is(param, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_uint(param, ec_group_security_bits(key->domain));
    if (param_is(param, OSSL_PKEY_PARAM_EC_FIELD_TYPE))
        return OSSL_PARAM_set_utf8_string(param, ec_field_names[poly != NULL]);
    if (param_is(param, "security-category") && openssl_has_security_category())
        return OSSL_PARAM_set_int(param, 0); /* against quantum computers */
    if (param_is(param, "field-degree") && openssl_has_field_degree())
        return OSSL_PARAM_set_uint(param, curve_field_bits(curve));
    if (param_is(param, OSSL_PKEY_PARAM_EC_GENERATOR))
        return OSSL_PARAM_set_octet_string(
            param, bytes, explicit_generator(key->group, bytes, key->options.generator_form));
    for (enum explicit_number i = 0; i < EXPLICIT_NUMBERS; i++)
        if (param_is(param, ec_number_names[i]))
            return answer_number(key, param, i);
    return !poly || answer_basis(poly, param);
}

static bool answer_options(const struct key_options *options, OSSL_PARAM *param)
{
    if (param_is(param, OSSL_PKEY_PARAM_EC_ENCODING))
        return OSSL_PARAM_set_utf8_string(param, ec_encoding_names[options->is_explicit]);
    if (param_is(param, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS))
        return OSSL_PARAM_set_int(param, options->was_explicit);
    if (param_is(param, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE))
        return OSSL_PARAM_set_utf8_string(param, ec_check_names[options->check]);
    if (param_is(param, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH))
        return OSSL_PARAM_set_int(param, options->uses_cofactor);
    if (param_is(param, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC) && options->omits_public)
        return OSSL_PARAM_set_int(param, 0);
    if (param_is(param, OSSL_PKEY_PARAM_EC_SEED) && options->seed_size > 0)
        return OSSL_PARAM_set_octet_string(param, options->seed, options->seed_size);
    return true;
}

bool ec_params_answer(const struct key *key, OSSL_PARAM *param)
{
    if (param_is(param, OSSL_PKEY_PARAM_EC_PUB_X))
        return !key->has_public || answer_coordinate(param, &key->point.x);
    if (param_is(param, OSSL_PKEY_PARAM_EC_PUB_Y))
        return !key->has_public || answer_coordinate(param, &key->point.y);
    if (param_is(param, OSSL_PKEY_PARAM_PRIV_KEY))
        return !key->has_private || answer_private(key, param);
    if (param_is(param, OSSL_PKEY_PARAM_PUB_KEY) ||
        param_is(param, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
        return param->data_type == OSSL_PARAM_OCTET_STRING && key_answer(key, param);
    return key_answer(key, param) && answer_options(&key->options, param) &&
           answer_group(key, param);
}

/* Other providers do not know a curve file's name, and refuse numbers that claim to have one. */
static void export_numbers(struct export_list *list, const struct key *key)
{
    export_add(list, OSSL_PKEY_PARAM_EC_FIELD_TYPE, OSSL_PARAM_UTF8_STRING);
    export_add(list, OSSL_PKEY_PARAM_EC_GENERATOR, OSSL_PARAM_OCTET_STRING);
    for (size_t i = 0; i < EXPLICIT_NUMBERS; i++)
        export_add(list, ec_number_names[i], OSSL_PARAM_UNSIGNED_INTEGER);
    if (key->options.is_explicit)
        export_add(list, OSSL_PKEY_PARAM_EC_SEED, OSSL_PARAM_OCTET_STRING);
}

/* In OpenSSL's order, which has `point-format` twice: the generator's, then the key's. */
int ec_params_export(const struct key *key, int selection, OSSL_CALLBACK *callback, void *argument)
{
    struct export_list list = {.key = key, .answer = ec_params_answer};
    bool is_named = key->domain->standard != NULL;

    list.params[list.count++] =
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
                                         (char *)form_name(key->options.generator_form), 0);
    if (is_named || key->options.is_explicit)
        export_add(&list, OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PARAM_UTF8_STRING);
    export_add(&list, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, OSSL_PARAM_INTEGER);
    if (is_named)
        export_add(&list, OSSL_PKEY_PARAM_GROUP_NAME, OSSL_PARAM_UTF8_STRING);
    else
        export_numbers(&list, key);
    export_add_parts(&list, selection, OSSL_PARAM_UNSIGNED_INTEGER);
    if (selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS) {
        export_add(&list, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, OSSL_PARAM_UTF8_STRING);
        export_add(&list, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PARAM_UTF8_STRING);
        export_add(&list, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, OSSL_PARAM_INTEGER);
        export_add(&list, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, OSSL_PARAM_INTEGER);
    }
    return export_finish(&list, callback, argument);
}
