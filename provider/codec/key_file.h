/* Keys to and from the structures of key files (docs/formats.md). */
#ifndef PROVIDER_CODEC_KEY_FILE_H
#define PROVIDER_CODEC_KEY_FILE_H

#include "provider/codec/asn1.h"

/* The caller frees each. The last is for `EC`, and carries the parameters itself. */
PKCS8_PRIV_KEY_INFO *key_to_private_key_info(const struct key *key);
public_key_info *key_to_public_key_info(const struct key *key);
ec_private_key *key_to_ec_private_key(const struct key *key);

bool key_to_text(BIO *out, const struct key *key, int selection);

enum structure {
    PRIVATE_KEY_INFO,
    ENCRYPTED_PRIVATE_KEY_INFO,
    PUBLIC_KEY_INFO,
    TYPE_SPECIFIC, /* an ECPrivateKey, or the parameters of `EC` alone */
    BARE_POINT,
    TEXT,
};

/* What a file says, not yet judged. */
struct key_file {
    char algorithm[CURVE_OID_SIZE];
    const ASN1_TYPE *parameters, *inner_parameters; /* the second are an ECPrivateKey's */
    struct key_parts parts;
    bool is_malformed; /* within the structure that names the algorithm */
};

#define OID_EC_PUBLIC_KEY "1.2.840.10045.2.1"

/* Makes `*key` from a file, or leaves it NULL for other decoders. False stops them all. */
typedef bool key_file_claim(void *context, const struct key_file *file, struct key **key);

struct decoding {
    struct provider *provider;
    enum structure structure;
    bool is_bare; /* the private key is the whole content of PKCS#8's octet string */
    key_file_claim *claim;
    void *context;
};

/* The body of a decoder. Input of another structure is declined without an error. */
int key_file_decode(const struct decoding *decoding, OSSL_CORE_BIO *in, int selection,
                    OSSL_CALLBACK *callback, void *argument);

/* For the dispatch tables of codecs. */
int selects_private_key(void *provctx, int selection);
int selects_public_key(void *provctx, int selection);
int selects_type_specific(void *provctx, int selection);

#endif
