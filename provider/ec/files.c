#include "provider/ec/files.h"

#include "provider/codec/encoder.h"
#include "provider/codec/sec1.h"
#include "provider/ec/ecparameters.h"

static void *write_sec1(const struct key *key)
{
    return sec1_write(key, !as_ec_key(key)->options.omits_public);
}

static int sec1_to_der(const void *value, unsigned char **der)
{
    return ASN1_item_i2d(value, der, ASN1_ITEM_rptr(ec_private_key));
}

/* An ECPrivateKey with its parameters, or those alone. Here only PEM can be encrypted. */
static bool write_specific(struct encoding *encoding)
{
    const struct key *key = encoding->key;

    if (!(encoding->selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        return encoding_write_item(encoding, ec_parameters_write(key), ASN1_ITEM_rptr(ASN1_ANY),
                                   PEM_STRING_ECPARAMETERS);

    ec_private_key *value = key_needs_private(key) ? write_sec1(key) : NULL;
    bool is_whole = value && (value->parameters = ec_parameters_write(key));
    if (is_whole && !(encoding->must_encrypt && encoding->is_pem))
        return encoding_write_item(encoding, value, ASN1_ITEM_rptr(ec_private_key),
                                   PEM_STRING_ECPRIVATEKEY);

    bool written = is_whole && encoding_ask_passphrase(encoding) &&
                   PEM_ASN1_write_bio(sec1_to_der, PEM_STRING_ECPRIVATEKEY, encoding->out, value,
                                      encoding->cipher, (uint8_t *)encoding->passphrase,
                                      (int)encoding->passphrase_size, NULL, NULL);
    ASN1_FREE(ec_private_key, value);
    return written;
}

static bool write_point(struct encoding *encoding)
{
    uint8_t point[PUBLIC_BYTES_MAX];

    return key_needs_public(encoding->key) &&
           encoding_write_bytes(encoding, point,
                                group_key_export_public(encoding->key, point, PUBLIC_STORED));
}

/* For the curves that OpenSSL lacks. What it prints of its own differs from version to version. */
static bool write_text(struct encoding *encoding)
{
    return encoding_write_text(encoding) &&
           BIO_printf(encoding->out, "ASN1 OID: %s\n", encoding->key->curve_name) > 0;
}

DEFINE_ENCODER(ec_text, "text", true, write_text, .is_left_to_default = true);
DEFINE_ENCODER(ec_point, "blob", !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY), write_point,
               .needs = OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
DEFINE_ENCODERS(ec_specific, "type-specific", EC_SPECIFIC_PARTS, write_specific);
DEFINE_ENCODERS(ec_named, "ec", EC_SPECIFIC_PARTS, write_specific);
DEFINE_ENCODERS(ec_x962, "X9.62", EC_SPECIFIC_PARTS, write_specific);

static const struct private_structure sec1 = {ASN1_ITEM_ref(ec_private_key), sec1_read, write_sec1};

#define FORMAT_WITH(...)                                                                           \
    {                                                                                              \
        .encoders = {&ec_text_encoder,      &ec_specific_der_encoder, &ec_specific_pem_encoder,    \
                     &ec_point_encoder,     STANDARD_ENCODERS,        &ec_named_der_encoder,       \
                     &ec_named_pem_encoder, &ec_x962_der_encoder,     &ec_x962_pem_encoder},       \
        .decoders = {STANDARD_DECODERS, __VA_ARGS__}, .private_structure = &sec1,                  \
        .write_parameters = ec_parameters_write, .claim = ec_claim,                                \
    }

const struct key_format ec_format = FORMAT_WITH(&ec_specific_decoder);
const struct key_format ec_format_with_own_curves =
    FORMAT_WITH(&ec_specific_decoder, &ec_named_decoder);
