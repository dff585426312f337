#include "provider/core/params.h"

#include <assert.h>
#include <strings.h>

#include <openssl/evp.h>

#include "provider/core/report.h"
#include "provider/core/versions.h"
#include "provider/native/signature_der.h"

/* By the bit's position in enum point_form. */
static const char *const form_names[] = {"uncompressed", "compressed", "hybrid", NULL};

/* Where the byte of that weight stands in an OSSL_PARAM's integer. */
static size_t native_index(size_t weight, size_t size)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? weight : size - 1 - weight;
}

bool param_set_bytes(OSSL_PARAM *param, const uint8_t *bytes, size_t size)
{
    uint8_t *integer = param->data;

    if (param->data_type != OSSL_PARAM_UNSIGNED_INTEGER)
        return OSSL_PARAM_set_octet_string(param, bytes, size);
    param->return_size = size;
    if (!integer)
        return true;
    if (param->data_size < size)
        return false;
    param->return_size = param->data_size;
    for (size_t i = 0; i < param->data_size; i++)
        integer[native_index(i, param->data_size)] = i < size ? bytes[size - 1 - i] : 0;
    return true;
}

bool param_get_integer(const OSSL_PARAM *param, uint8_t *bytes, size_t size)
{
    uint64_t excess = 0;

    if (!param || param->data_type != OSSL_PARAM_UNSIGNED_INTEGER || !param->data)
        return false;
    memset(bytes, 0, size);
    for (size_t i = 0; i < param->data_size; i++) {
        uint8_t byte = ((const uint8_t *)param->data)[native_index(i, param->data_size)];

        if (i < size)
            bytes[size - 1 - i] = byte;
        else
            excess |= byte;
    }
    return ct_reveal(ct_is_zero(excess));
}

const char *param_text(const OSSL_PARAM *param)
{
    if (!param || !param->data)
        return NULL;
    if (param->data_type == OSSL_PARAM_UTF8_PTR)
        return *(const char **)param->data;
    return param->data_type == OSSL_PARAM_UTF8_STRING ? param->data : NULL;
}

bool params_read_word(const struct provider *provider, const OSSL_PARAM params[], const char *name,
                      const char *const *words, size_t *index)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    const char *word = param_text(param);

    if (!param)
        return true;
    if (!word)
        return FAIL(provider, PROV_R_INVALID_DATA, "%s must be a string", name);
    for (size_t i = 0; words[i]; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            *index = i;
            return true;
        }
    }
    return FAIL(provider, PROV_R_INVALID_DATA, "%s cannot be \"%.64s\"", name, word);
}

const char *form_name(enum point_form form)
{
    return form_names[__builtin_ctz(form)];
}

bool params_read_form(const struct provider *provider, const OSSL_PARAM params[], unsigned forms,
                      enum point_form *form)
{
    size_t bit = (size_t)__builtin_ctz(*form);

    if (!params_read_word(provider, params, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, form_names,
                          &bit))
        return false;
    if (!(forms >> bit & 1))
        return FAIL(provider, PROV_R_NOT_SUPPORTED, "this key type has no %s points",
                    form_names[bit]);
    *form = (enum point_form)(1U << bit);
    return true;
}

bool param_read_digest_name(const OSSL_PARAM *name, const OSSL_PARAM *properties,
                            struct digest_name *digest)
{
    digest->name[0] = digest->properties[0] = '\0';
    return OSSL_PARAM_get_utf8_string(name, &(char *){digest->name}, sizeof digest->name) &&
           (!properties || OSSL_PARAM_get_utf8_string(properties, &(char *){digest->properties},
                                                      sizeof digest->properties));
}

bool digest_is_not_xof(const struct provider *provider, const EVP_MD *digest)
{
    return !(EVP_MD_get_flags(digest) & EVP_MD_FLAG_XOF) || !openssl_wants_plain_digests() ||
           FAIL(provider, PROV_R_XOF_DIGESTS_NOT_ALLOWED, "the digest %s has no fixed size",
                EVP_MD_get0_name(digest));
}

bool param_get_octets(const OSSL_PARAM *param, const uint8_t **bytes, size_t *size)
{
    if (!param || param->data_type != OSSL_PARAM_OCTET_STRING)
        return false;
    *bytes = param->data ? param->data : (const void *)"";
    *size = param->data ? param->data_size : 0;
    return true;
}

bool key_import_parts(struct key *key, int selection, const OSSL_PARAM params[])
{
    const OSSL_PARAM *pub = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY);
    const OSSL_PARAM *priv = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);
    uint8_t integer[NUMBER_BYTES];
    struct key_parts parts = {0};
    bool is_read = true;

    if (pub && !param_get_octets(pub, &parts.public_bytes, &parts.public_size))
        return FAIL(key->provider, PROV_R_INVALID_KEY, "pub must be an octet string");
    if (priv && selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY &&
        !param_get_octets(priv, &parts.private_bytes, &parts.private_size)) {
        parts.private_bytes = integer;
        parts.private_size = sizeof integer;
        is_read = param_get_integer(priv, integer, sizeof integer) ||
                  FAIL(key->provider, PROV_R_INVALID_KEY,
                       "priv must be an octet string, or an unsigned integer below the order");
    }
    bool imported = is_read && key_set_parts(key, &parts);
    ct_wipe(integer, sizeof integer);
    return imported;
}

static bool answer_public(const struct key *key, OSSL_PARAM *param, enum point_form form)
{
    uint8_t bytes[ELEMENT_BYTES_MAX];

    return param_set_bytes(param, bytes, group_encode_point(key->group, bytes, &key->point, form));
}

static bool answer_private(const struct key *key, OSSL_PARAM *param)
{
    uint8_t bytes[NUMBER_BYTES];

    group_encode_scalar(key->group, bytes, &key->scalar);
    bool answered = param_set_bytes(param, bytes, group_sizes(key->group)->scalar_bytes);
    ct_wipe(bytes, sizeof bytes);
    return answered;
}

bool key_answer(const struct key *key, OSSL_PARAM *param)
{
    const struct group_sizes *sizes = group_sizes(key->group);
    const struct key_type *type = key->domain->type;
    bool is_curve = curve_has_points(key->domain->curve);

    if (param_is(param, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_int(param,
                                  (int)(is_curve ? sizes->order_bits : 8 * sizes->element_bytes));
    if (param_is(param, OSSL_PKEY_PARAM_SECURITY_BITS) && type)
        return OSSL_PARAM_set_uint(param, type->security_bits);
    if (param_is(param, OSSL_PKEY_PARAM_MAX_SIZE))
        return OSSL_PARAM_set_int(
            param, (int)(is_curve ? signature_size_max(sizes) : sizes->element_bytes));
    if (param_is(param, OSSL_PKEY_PARAM_DEFAULT_DIGEST) && is_curve)
        return OSSL_PARAM_set_utf8_string(param, type ? type->digest : "SHA256");
    if (param_is(param, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT) && is_curve)
        return OSSL_PARAM_set_utf8_string(param, form_name(key->options.form));
    if (param_is(param, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
        return key_needs_public(key) && answer_public(key, param, POINT_UNCOMPRESSED);
    if (param_is(param, OSSL_PKEY_PARAM_PUB_KEY) && key->has_public)
        return answer_public(key, param, key->options.form);
    if (param_is(param, OSSL_PKEY_PARAM_PRIV_KEY) && key->has_private)
        return answer_private(key, param);
    return true;
}

void export_add(struct export_list *list, const char *name, unsigned type)
{
    OSSL_PARAM param = OSSL_PARAM_DEFN(name, type, NULL, 0);

    list->failed |= !list->answer(list->key, &param); /* for the size, so integers get no padding */
    if (list->failed || !OSSL_PARAM_modified(&param))
        return;
    size_t size = param.return_size, room = (size + 8) / 8 * 8; /* with a NUL, and aligned */
    assert(list->count + 1 < COUNT_OF(list->params) && list->used + room <= sizeof list->values);
    param.data = list->values + list->used;
    param.data_size = size;
    list->used += room;
    list->failed = !list->answer(list->key, &param);
    list->params[list->count++] = param;
}

void export_add_parts(struct export_list *list, int selection, unsigned private_type)
{
    if (selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
        export_add(list, OSSL_PKEY_PARAM_PUB_KEY, OSSL_PARAM_OCTET_STRING);
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        export_add(list, OSSL_PKEY_PARAM_PRIV_KEY, private_type);
}

int export_finish(struct export_list *list, OSSL_CALLBACK *callback, void *argument)
{
    int exported = !list->failed && callback(list->params, argument);

    ct_wipe(list->values, list->used);
    return exported;
}
