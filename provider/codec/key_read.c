/* The structures of key files, taken apart for a decoder to judge. */
#include <openssl/core_object.h>
#include <openssl/err.h>

#include "provider/codec/key_file.h"

/* What a key_file points into. */
struct parsed {
    ASN1_TYPE *object;
    PKCS8_PRIV_KEY_INFO *private_info;
    public_key_info *public_info;
    ec_private_key *private_key;
};

static void read_algorithm(struct key_file *file, const X509_ALGOR *algorithm)
{
    asn1_oid_text(file->algorithm, algorithm->algorithm);
    file->parameters = algorithm->parameter;
}

static bool read_ec_private_key(struct key_file *file, const ec_private_key *value)
{
    struct key_parts *parts = &file->parts;

    if (!value || value->version != 1 || ASN1_STRING_length(value->private_key) == 0)
        return false;
    file->inner_parameters = value->parameters;
    parts->private_bytes = ASN1_STRING_get0_data(value->private_key);
    parts->private_size = (size_t)ASN1_STRING_length(value->private_key);
    return !value->public_key ||
           byte_bits_get(value->public_key->bits, &parts->public_bytes, &parts->public_size);
}

static void read_private_key_info(struct key_file *file, struct parsed *parsed, bool is_bare)
{
    const X509_ALGOR *algorithm;
    const uint8_t *content;
    int size;

    parsed->private_info = ASN1_UNPACK(PKCS8_PRIV_KEY_INFO, parsed->object);
    if (!parsed->private_info ||
        !PKCS8_pkey_get0(NULL, &content, &size, &algorithm, parsed->private_info))
        return;
    read_algorithm(file, algorithm);
    if (size == 0) {
        file->is_malformed = true;
    } else if (is_bare) {
        file->parts = (struct key_parts){.private_bytes = content, .private_size = (size_t)size};
    } else {
        const uint8_t *end = content + size;

        parsed->private_key =
            (ec_private_key *)ASN1_item_d2i(NULL, &content, size, ASN1_ITEM_rptr(ec_private_key));
        file->is_malformed = !read_ec_private_key(file, parsed->private_key) || content != end;
    }
}

static void read_public_key_info(struct key_file *file, struct parsed *parsed)
{
    parsed->public_info = ASN1_UNPACK(public_key_info, parsed->object);
    if (!parsed->public_info)
        return;
    read_algorithm(file, parsed->public_info->algorithm);
    file->is_malformed = !byte_bits_get(parsed->public_info->public_key, &file->parts.public_bytes,
                                        &file->parts.public_size);
}

static void read_type_specific(struct key_file *file, struct parsed *parsed, int selection)
{
    bool wants_private = selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY;

    OPENSSL_strlcpy(file->algorithm, OID_EC_PUBLIC_KEY, sizeof file->algorithm);
    if (wants_private || selection == 0)
        parsed->private_key = ASN1_UNPACK(ec_private_key, parsed->object);
    if (parsed->private_key) {
        file->is_malformed = !read_ec_private_key(file, parsed->private_key);
        file->parameters = file->inner_parameters;
    } else if (!wants_private) {
        file->parameters = parsed->object;
    }
}

/* Leaves `file->algorithm` empty if the input has another structure. */
static void read_file(struct key_file *file, struct parsed *parsed, const struct decoding *decoding,
                      OSSL_CORE_BIO *core_in, int selection)
{
    BIO *in = BIO_new_from_core_bio(decoding->provider->own_libctx, core_in);

    parsed->object = in ? ASN1_item_d2i_bio(ASN1_ITEM_rptr(ASN1_ANY), in, NULL) : NULL;
    BIO_free(in);
    if (!parsed->object)
        return;
    if (decoding->structure == PRIVATE_KEY_INFO)
        read_private_key_info(file, parsed, decoding->is_bare);
    else if (decoding->structure == PUBLIC_KEY_INFO)
        read_public_key_info(file, parsed);
    else
        read_type_specific(file, parsed, selection);
}

static void free_parsed(struct parsed *parsed)
{
    if (parsed->object && ASN1_TYPE_get(parsed->object) == V_ASN1_SEQUENCE)
        asn1_wipe(parsed->object->value.sequence);
    ASN1_TYPE_free(parsed->object);
    PKCS8_PRIV_KEY_INFO_free(parsed->private_info);
    ASN1_FREE(public_key_info, parsed->public_info);
    ASN1_FREE(ec_private_key, parsed->private_key);
}

/* keymgmt_load() takes the key and clears our pointer, if OpenSSL wants it. */
static int offer(struct key *key, OSSL_CALLBACK *callback, void *argument)
{
    int object_type = OSSL_OBJECT_PKEY;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &object_type),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE,
                                         (char *)(key_is_ec(key) ? "EC" : key->domain->name), 0),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof(struct key *)),
        OSSL_PARAM_END,
    };
    int result = callback(params, argument);

    key_free(key);
    return result;
}

int key_file_decode(const struct decoding *decoding, OSSL_CORE_BIO *in, int selection,
                    OSSL_CALLBACK *callback, void *argument)
{
    struct key_file file = {0};
    struct parsed parsed = {0};
    struct key *key = NULL;

    ERR_set_mark();
    read_file(&file, &parsed, decoding, in, selection);
    ERR_pop_to_mark();
    bool may_go_on = decoding->claim(decoding->context, &file, &key);
    free_parsed(&parsed);
    if (key && may_go_on)
        return offer(key, callback, argument);
    key_free(key);
    return may_go_on;
}

/* Whether a codec of the `parts` of a key serves a selection. Only its most private part counts. */
static bool codec_serves(int parts, int selection)
{
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        selection = OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
    else if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
        selection = OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
    return selection == 0 || (parts & selection) != 0;
}

int selects_private_key(void *provctx, int selection)
{
    (void)provctx;
    return codec_serves(OSSL_KEYMGMT_SELECT_PRIVATE_KEY, selection);
}

int selects_public_key(void *provctx, int selection)
{
    (void)provctx;
    return codec_serves(OSSL_KEYMGMT_SELECT_PUBLIC_KEY, selection);
}

int selects_type_specific(void *provctx, int selection)
{
    (void)provctx;
    return codec_serves(OSSL_KEYMGMT_SELECT_PRIVATE_KEY | OSSL_KEYMGMT_SELECT_ALL_PARAMETERS,
                        selection);
}
