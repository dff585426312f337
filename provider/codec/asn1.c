#include "provider/codec/asn1.h"

#include "provider/core/report.h"

bool byte_bits_get(const byte_bits *bits, const uint8_t **bytes, size_t *size)
{
    if (ASN1_STRING_length(bits) < 1 || ASN1_STRING_get0_data(bits)[0] != 0)
        return false;
    *bytes = ASN1_STRING_get0_data(bits) + 1;
    *size = (size_t)ASN1_STRING_length(bits) - 1;
    return true;
}

bool byte_bits_set(byte_bits **bits, const uint8_t *bytes, size_t size)
{
    uint8_t content[1 + ELEMENT_BYTES_MAX] = {0};

    memcpy(content + 1, bytes, size);
    if (!*bits)
        *bits = ASN1_OCTET_STRING_new();
    return *bits && ASN1_OCTET_STRING_set(*bits, content, (int)size + 1);
}

void asn1_wipe(const ASN1_STRING *string)
{
    if (string && ASN1_STRING_length(string) > 0)
        ct_wipe((void *)ASN1_STRING_get0_data(string), (size_t)ASN1_STRING_length(string));
}

static int wipe_before_freeing(int operation, ASN1_VALUE **value, const ASN1_ITEM *item,
                               void *argument)
{
    (void)item;
    (void)argument;
    if (operation == ASN1_OP_FREE_PRE)
        asn1_wipe(((ec_private_key *)*value)->private_key);
    return 1;
}

/* clang-format off */
ASN1_SEQUENCE(tagged_bits) = {
    ASN1_BYTE_BITS(0, tagged_bits, bits),
} ASN1_SEQUENCE_END(tagged_bits)

ASN1_SEQUENCE_cb(ec_private_key, wipe_before_freeing) = {
    ASN1_EMBED(ec_private_key, version, INT32),
    ASN1_SIMPLE(ec_private_key, private_key, ASN1_OCTET_STRING),
    ASN1_EXP_OPT(ec_private_key, parameters, ASN1_ANY, 0),
    ASN1_IMP_OPT(ec_private_key, public_key, tagged_bits, 1),
} ASN1_SEQUENCE_END_cb(ec_private_key, ec_private_key)

ASN1_SEQUENCE(public_key_info) = {
    ASN1_SIMPLE(public_key_info, algorithm, X509_ALGOR),
    ASN1_BYTE_BITS(0, public_key_info, public_key),
} ASN1_SEQUENCE_END(public_key_info)

void asn1_oid_text(char text[CURVE_OID_SIZE], const ASN1_OBJECT *oid)
/* clang-format on */
{
    int length = OBJ_obj2txt(text, CURVE_OID_SIZE, oid, 1);

    if (length <= 0 || length >= CURVE_OID_SIZE)
        text[0] = '\0';
}

static bool find_signature_oid(const struct key *key, const EVP_MD *digest,
                               char oid[SIGNATURE_OID_SIZE])
{
    static const struct {
        const char *digest, *oid;
    } ecdsa_with[] = {
        {"SHA256", "1.2.840.10045.4.3.2"},       {"SHA384", "1.2.840.10045.4.3.3"},
        {"SHA512", "1.2.840.10045.4.3.4"},       {"SHA224", "1.2.840.10045.4.3.1"},
        {"SHA1", "1.2.840.10045.4.1"},           {"SHA3-224", "2.16.840.1.101.3.4.3.9"},
        {"SHA3-256", "2.16.840.1.101.3.4.3.10"}, {"SHA3-384", "2.16.840.1.101.3.4.3.11"},
        {"SHA3-512", "2.16.840.1.101.3.4.3.12"},
    };

    for (size_t i = 0; key_is_ec(key) && i < COUNT_OF(ecdsa_with); i++) {
        if (EVP_MD_is_a(digest, ecdsa_with[i].digest)) {
            OPENSSL_strlcpy(oid, ecdsa_with[i].oid, SIGNATURE_OID_SIZE);
            return true;
        }
    }
    for (size_t i = 0; !key_is_ec(key) && i < SIGNATURE_DIGESTS; i++) {
        if (EVP_MD_is_a(digest, signature_digests[i])) {
            domain_signature_oid(key->domain, oid, i);
            return true;
        }
    }
    return false;
}

bool asn1_answer_signature_algorithm(const struct key *key, const EVP_MD *digest, OSSL_PARAM *param)
{
    char text[SIGNATURE_OID_SIZE];
    uint8_t *der = NULL;
    int size = 0;

    if (!digest) /* OpenSSL's `ECDSA` fails by that NULL */
        return OSSL_PARAM_set_octet_string(param, key_is_ec(key) ? NULL : "", 0);
    if (!find_signature_oid(key, digest, text))
        return (key_is_ec(key) && OSSL_PARAM_set_octet_string(param, NULL, 0)) ||
               FAIL(key->provider, PROV_R_DIGEST_NOT_ALLOWED,
                    "%s with %s has no algorithm identifier: use SHA-256, SHA-384 or SHA-512",
                    key->domain->name, EVP_MD_get0_name(digest));

    X509_ALGOR *algorithm = X509_ALGOR_new();
    ASN1_OBJECT *oid = algorithm ? OBJ_txt2obj(text, 1) : NULL;
    if (oid && X509_ALGOR_set0(algorithm, oid, V_ASN1_UNDEF, NULL))
        size = i2d_X509_ALGOR(algorithm, &der);
    bool answered = size > 0 && OSSL_PARAM_set_octet_string(param, der, (size_t)size);
    OPENSSL_free(der);
    X509_ALGOR_free(algorithm);
    return answered;
}
