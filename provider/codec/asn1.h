/* The ASN.1 structures of key files, for libcrypto's templates to read and write. */
#ifndef PROVIDER_CODEC_ASN1_H
#define PROVIDER_CODEC_ASN1_H

#include <openssl/asn1t.h>
#include <openssl/x509.h>

#include "provider/core/key.h"

/* A BIT STRING of whole bytes, kept as its raw content: a zero, then the bytes. libcrypto's own
 * type would drop trailing zeros. */
typedef ASN1_OCTET_STRING byte_bits;
#define ASN1_BYTE_BITS(flags, type, field)                                                         \
    ASN1_EX_TYPE(ASN1_TFLG_IMPTAG | ASN1_TFLG_UNIVERSAL | (flags), V_ASN1_BIT_STRING, type, field, \
                 ASN1_OCTET_STRING)

bool byte_bits_get(const byte_bits *bits, const uint8_t **bytes, size_t *size);

/* Allocates `*bits` if it is NULL. `size` is at most ELEMENT_BYTES_MAX. */
bool byte_bits_set(byte_bits **bits, const uint8_t *bytes, size_t size);

/* An explicit tag around such bits, which has the form of an implicitly tagged SEQUENCE. */
typedef struct {
    byte_bits *bits;
} tagged_bits;
DECLARE_ASN1_ITEM(tagged_bits)

/* RFC 5915. Freeing it wipes the private key. */
typedef struct {
    int32_t version;
    ASN1_OCTET_STRING *private_key;
    ASN1_TYPE *parameters;
    tagged_bits *public_key;
} ec_private_key;
DECLARE_ASN1_ITEM(ec_private_key)

/* SubjectPublicKeyInfo. X509_PUBKEY would call the decoders again. */
typedef struct {
    X509_ALGOR *algorithm;
    byte_bits *public_key;
} public_key_info;
DECLARE_ASN1_ITEM(public_key_info)

#define ASN1_NEW(type) ((type *)ASN1_item_new(ASN1_ITEM_rptr(type)))
#define ASN1_FREE(type, value) ASN1_item_free((ASN1_VALUE *)(value), ASN1_ITEM_rptr(type))
#define ASN1_UNPACK(type, any) ((type *)ASN1_TYPE_unpack_sequence(ASN1_ITEM_rptr(type), any))

void asn1_wipe(const ASN1_STRING *string);

/* The dotted form, or an empty string if it is longer than any of ours. */
void asn1_oid_text(char text[CURVE_OID_SIZE], const ASN1_OBJECT *oid);

/* Answers `algorithm-id`. Fails, naming the digest, if it has no identifier with this key. */
bool asn1_answer_signature_algorithm(const struct key *key, const EVP_MD *digest,
                                     OSSL_PARAM *param);

#endif
