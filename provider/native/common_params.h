/* The parameters that all our own key types have. The rows of param_table.h are for the `key` in
 * scope. */
#ifndef PROVIDER_NATIVE_COMMON_PARAMS_H
#define PROVIDER_NATIVE_COMMON_PARAMS_H

#include "provider/core/key_params.h"
#include "provider/core/report.h"
#include "provider/native/native.h"

/* Spelt out because headers before 3.6 lack them. Left to guess, CMS would pick key agreement,
 * which it can encode only for OpenSSL's own key types. */
#define PARAM_CMS_RECIPIENT "ri-type"
#define CMS_RECIPIENT_NONE (-1)
#define CMS_RECIPIENT_KEM 5

static inline int largest_output(const struct key *key)
{
    struct key_sizes sizes = key->kind->sizes(key);

    return (int)(sizes.signature ? sizes.signature : sizes.secret);
}

/* libssl names the group, though there is no choice. */
static inline bool names_own_group(const struct key *key, const OSSL_PARAM *param)
{
    const char *names[] = {key->algorithm->name, as_native_type(key->algorithm)->speed_alias, NULL};

    return param_read_word(key->provider, param, names, &(size_t){0});
}

/* Takes the halves, if they are selected, and then needs at least one. */
static inline bool import_halves(struct key *key, int selection, const OSSL_PARAM params[])
{
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return true;
    return key_import_parts(key, selection, params) &&
           (key->has_public || FAIL(key->provider, PROV_R_MISSING_KEY,
                                    "%s: neither pub nor priv was given", key->curve_name));
}

#define NATIVE_SETTABLE(PLAIN, CALL)                                                               \
    CALL(octet_string, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, key_set_share(key, param))
#define NATIVE_GEN_SETTABLE(PLAIN, CALL)                                                           \
    CALL(utf8_string, OSSL_PKEY_PARAM_GROUP_NAME, names_own_group(key, param))

/* `priv` goes as octets, which is what EVP_PKEY_get_raw_private_key() wants. */
#define NATIVE_HALVES(PLAIN, CALL)                                                                 \
    CALL(octet_string, OSSL_PKEY_PARAM_PUB_KEY, key_get_public(key, param))                        \
    CALL(octet_string, OSSL_PKEY_PARAM_PRIV_KEY, key_get_private(key, param))
#define NATIVE_GETTABLE(PLAIN, CALL)                                                               \
    PLAIN(int, OSSL_PKEY_PARAM_BITS, (int)key->kind->sizes(key).bits)                              \
    PLAIN(int, OSSL_PKEY_PARAM_SECURITY_BITS,                                                      \
          (int)as_native_type(key->algorithm)->record->security_bits)                              \
    PLAIN(int, OSSL_PKEY_PARAM_MAX_SIZE, largest_output(key))                                      \
    PLAIN(int, PARAM_CMS_RECIPIENT, key->kind->kem ? CMS_RECIPIENT_KEM : CMS_RECIPIENT_NONE)       \
    CALL(octet_string, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, key_get_share(key, param))

#endif
