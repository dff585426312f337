/* Keys as the structures of key files. */
#include "provider/codec/key_file.h"
#include "provider/ec/ecparameters.h"

static bool set_public_key(byte_bits **bits, const struct key *key)
{
    uint8_t bytes[ELEMENT_BYTES_MAX];

    return byte_bits_set(bits, bytes, key_encode_public(key, bytes));
}

static ec_private_key *without_parameters(const struct key *key)
{
    ec_private_key *value = key_needs_private(key) ? ASN1_NEW(ec_private_key) : NULL;
    uint8_t bytes[NUMBER_BYTES];

    if (!value)
        return NULL;
    value->version = 1;
    group_encode_scalar(key->group, bytes, &key->scalar);
    bool is_filled = ASN1_OCTET_STRING_set(value->private_key, bytes,
                                           (int)group_sizes(key->group)->scalar_bytes) &&
                     (key->options.omits_public || ((value->public_key = ASN1_NEW(tagged_bits)) &&
                                                    set_public_key(&value->public_key->bits, key)));
    ct_wipe(bytes, sizeof bytes);
    if (is_filled)
        return value;
    ASN1_FREE(ec_private_key, value);
    return NULL;
}

ec_private_key *key_to_ec_private_key(const struct key *key)
{
    ec_private_key *value = without_parameters(key);

    if (value && (value->parameters = ec_parameters_write(key)))
        return value;
    ASN1_FREE(ec_private_key, value);
    return NULL;
}

/* Fills a new AlgorithmIdentifier. */
static bool set_algorithm(X509_ALGOR *algorithm, const struct key *key)
{
    ASN1_OBJECT *oid = OBJ_txt2obj(key_is_ec(key) ? OID_EC_PUBLIC_KEY : key->domain->oid, 1);

    return oid && X509_ALGOR_set0(algorithm, oid, V_ASN1_UNDEF, NULL) &&
           (!key_is_ec(key) || (algorithm->parameter = ec_parameters_write(key)));
}

/* The content of PKCS#8's octet string. Returns its size, or nothing positive. */
static int private_key_content(uint8_t **content, const struct key *key)
{
    ec_private_key *value = without_parameters(key);
    int size = 0;

    if (value && !curve_has_points(key->domain->curve)) {
        size = ASN1_STRING_length(value->private_key);
        *content = OPENSSL_memdup(ASN1_STRING_get0_data(value->private_key), (size_t)size);
    } else if (value) {
        size = ASN1_item_i2d((ASN1_VALUE *)value, content, ASN1_ITEM_rptr(ec_private_key));
    }
    ASN1_FREE(ec_private_key, value);
    return *content ? size : 0;
}

PKCS8_PRIV_KEY_INFO *key_to_private_key_info(const struct key *key)
{
    uint8_t *content = NULL;
    int size = private_key_content(&content, key);
    PKCS8_PRIV_KEY_INFO *info = size > 0 ? PKCS8_PRIV_KEY_INFO_new() : NULL;
    const X509_ALGOR *algorithm;

    if (!info || !PKCS8_pkey_set0(info, NULL, 0, V_ASN1_UNDEF, NULL, content, size))
        OPENSSL_clear_free(content, (size_t)size);
    else if (PKCS8_pkey_get0(NULL, NULL, NULL, &algorithm, info) &&
             set_algorithm((X509_ALGOR *)algorithm, key))
        return info;
    PKCS8_PRIV_KEY_INFO_free(info);
    return NULL;
}

public_key_info *key_to_public_key_info(const struct key *key)
{
    public_key_info *info = key_needs_public(key) ? ASN1_NEW(public_key_info) : NULL;

    if (info && set_algorithm(info->algorithm, key) && set_public_key(&info->public_key, key))
        return info;
    ASN1_FREE(public_key_info, info);
    return NULL;
}

static bool print_bytes(BIO *out, const char *label, const uint8_t *bytes, size_t size)
{
    return BIO_printf(out, "%s:\n", label) > 0 && ASN1_buf_print(out, bytes, size, 4);
}

bool key_to_text(BIO *out, const struct key *key, int selection)
{
    bool with_private = selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
    bool with_public = selection & OSSL_KEYMGMT_SELECT_KEYPAIR;
    const char *title = with_private ? "Private-Key" : with_public ? "Public-Key" : "Parameters";
    uint8_t bytes[ELEMENT_BYTES_MAX];

    if ((with_private && !key_needs_private(key)) || (with_public && !key_needs_public(key)) ||
        BIO_printf(out, "%s %s:\n", key->domain->name, title) <= 0)
        return false;
    if (with_private) {
        group_encode_scalar(key->group, bytes, &key->scalar);
        bool printed = print_bytes(out, "priv", bytes, group_sizes(key->group)->scalar_bytes);
        ct_wipe(bytes, sizeof bytes);
        if (!printed)
            return false;
    }
    return (!with_public || print_bytes(out, "pub", bytes, key_encode_public(key, bytes))) &&
           (!key_is_ec(key) || BIO_printf(out, "ASN1 OID: %s\n", key->domain->name) > 0);
}
