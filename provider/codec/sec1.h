/* ECPrivateKey of SEC 1 and RFC 5915. */
#ifndef PROVIDER_CODEC_SEC1_H
#define PROVIDER_CODEC_SEC1_H

#include "provider/codec/format.h"

/* An explicit tag around byte_bits, which has the form of an implicitly tagged SEQUENCE. */
typedef struct {
    byte_bits *bits;
} tagged_bits;

/* Freeing it wipes the private key. */
typedef struct {
    int32_t version;
    ASN1_OCTET_STRING *private_key;
    ASN1_TYPE *parameters;
    tagged_bits *public_key;
} ec_private_key;
DECLARE_ASN1_ITEM(ec_private_key)

/* For a struct private_structure. */
bool sec1_read(struct key_file *file, const void *value);

/* Without parameters, from a private key. NULL if memory runs out. */
ec_private_key *sec1_write(const struct key *key, bool with_public);

#endif
