#include "provider/codec/sec1.h"

static int wipe_before_freeing(int operation, ASN1_VALUE **value, ossl_unused const ASN1_ITEM *item,
                               ossl_unused void *argument)
{
    if (operation == ASN1_OP_FREE_PRE)
        asn1_wipe(((ec_private_key *)*value)->private_key);
    return 1;
}

/* clang-format off */
ASN1_SEQUENCE(tagged_bits) = {
    ASN1_BYTE_BITS(0, tagged_bits, bits),
} static_ASN1_SEQUENCE_END(tagged_bits)

ASN1_SEQUENCE_cb(ec_private_key, wipe_before_freeing) = {
    ASN1_EMBED(ec_private_key, version, INT32),
    ASN1_SIMPLE(ec_private_key, private_key, ASN1_OCTET_STRING),
    ASN1_EXP_OPT(ec_private_key, parameters, ASN1_ANY, 0),
    ASN1_IMP_OPT(ec_private_key, public_key, tagged_bits, 1),
} ASN1_SEQUENCE_END_cb(ec_private_key, ec_private_key)

bool sec1_read(struct key_file *file, const void *value)
/* clang-format on */
{
    const ec_private_key *read = value;

    file->inner_parameters = read->parameters;
    file->parts.private_half = (struct bytes){ASN1_STRING_get0_data(read->private_key),
                                              (size_t)ASN1_STRING_length(read->private_key)};
    return read->version == 1 && file->parts.private_half.size > 0 &&
           (!read->public_key || byte_bits_get(read->public_key->bits, &file->parts.public_half));
}

ec_private_key *sec1_write(const struct key *key, bool with_public)
{
    ec_private_key *value = ASN1_NEW(ec_private_key);
    uint8_t bytes[PRIVATE_BYTES_MAX];

    if (!value)
        return NULL;
    value->version = 1;
    bool is_filled = ASN1_OCTET_STRING_set(value->private_key, bytes,
                                           (int)key->kind->export_private(key, bytes)) &&
                     (!with_public || ((value->public_key = ASN1_NEW(tagged_bits)) &&
                                       byte_bits_set_public(&value->public_key->bits, key)));
    ct_wipe(bytes, sizeof bytes);
    if (is_filled)
        return value;
    ASN1_FREE(ec_private_key, value);
    return NULL;
}
