#include "provider/core/key_params.h"

#include <assert.h>

#include "provider/core/report.h"

static bool get_public(const struct key *key, OSSL_PARAM *param, enum public_form form)
{
    uint8_t bytes[PUBLIC_BYTES_MAX];

    return param_set_bytes(param, bytes, key->kind->export_public(key, bytes, form));
}

bool key_get_public(const struct key *key, OSSL_PARAM *param)
{
    return !key->has_public || get_public(key, param, PUBLIC_STORED);
}

bool key_get_share(const struct key *key, OSSL_PARAM *param)
{
    return key_needs_public(key) && get_public(key, param, PUBLIC_SHARE);
}

bool key_get_private(const struct key *key, OSSL_PARAM *param)
{
    uint8_t bytes[PRIVATE_BYTES_MAX];
    bool is_answered =
        !key->has_private || param_set_bytes(param, bytes, key->kind->export_private(key, bytes));

    ct_wipe(bytes, sizeof bytes);
    return is_answered;
}

bool key_set_share(struct key *key, const OSSL_PARAM *param)
{
    struct bytes share;

    return param_get_octets(param, &share) && key->kind->import_share(key, share);
}

bool key_import_parts(struct key *key, int selection, const OSSL_PARAM params[])
{
    const OSSL_PARAM *pub = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY);
    const OSSL_PARAM *priv = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);
    uint8_t integer[PRIVATE_BYTES_MAX];
    struct key_parts parts = {0};
    bool is_read = true;

    if (pub && !param_get_octets(pub, &parts.public_half))
        return FAIL(key->provider, PROV_R_INVALID_KEY, "pub must be an octet string");
    if (priv && selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY &&
        !param_get_octets(priv, &parts.private_half)) {
        parts.private_half = (struct bytes){integer, sizeof integer};
        is_read = param_get_integer(priv, integer, sizeof integer) ||
                  FAIL(key->provider, PROV_R_INVALID_KEY,
                       "priv must be an octet string, or an unsigned integer below the order");
    }
    bool imported = is_read && key->kind->import(key, &parts);
    ct_wipe(integer, sizeof integer);
    return imported;
}

struct export_list {
    const struct key *key;
    OSSL_PARAM params[20];
    size_t count, used;
    bool failed;
    _Alignas(8) uint8_t values[1024]; /* enough for a key with explicit parameters */
};

static void append(struct export_list *list, OSSL_PARAM param)
{
    assert(list->count + 1 < COUNT_OF(list->params));
    list->params[list->count++] = param;
}

/* Asks for the size first, so that integers get no padding. */
void export_add(struct export_list *list, const char *name, unsigned type)
{
    const struct key *key = list->key;
    OSSL_PARAM param[] = {OSSL_PARAM_DEFN(name, type, NULL, 0), OSSL_PARAM_END};

    list->failed |= !key->kind->get_params(key, param);
    if (list->failed || !OSSL_PARAM_modified(param))
        return;
    size_t size = param->return_size, room = (size + 8) / 8 * 8; /* with a NUL, and aligned */
    assert(list->used + room <= sizeof list->values);
    param->data = list->values + list->used;
    param->data_size = size;
    list->used += room;
    list->failed = !key->kind->get_params(key, param);
    append(list, *param);
}

void export_add_parts(struct export_list *list, int selection, unsigned private_type)
{
    if (selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
        export_add(list, OSSL_PKEY_PARAM_PUB_KEY, OSSL_PARAM_OCTET_STRING);
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        export_add(list, OSSL_PKEY_PARAM_PRIV_KEY, private_type);
}

void export_add_octets(struct export_list *list, const char *name, const uint8_t *value,
                       size_t size)
{
    append(list, (OSSL_PARAM)OSSL_PARAM_octet_string(name, (void *)value, size));
}

void export_add_text(struct export_list *list, const char *name, const char *value)
{
    append(list, OSSL_PARAM_construct_utf8_string(name, (char *)value, 0));
}

int key_export(const struct key *key, int selection, OSSL_CALLBACK *callback, void *argument)
{
    struct export_list list = {.key = key};
    int exported = key->kind->export_params(key, selection, &list) && !list.failed &&
                   callback(list.params, argument);

    ct_wipe(list.values, list.used);
    return exported;
}
