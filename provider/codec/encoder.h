/* Encoders: DER, PEM and text. They import no key, so only our own keys reach them. */
#ifndef PROVIDER_CODEC_ENCODER_H
#define PROVIDER_CODEC_ENCODER_H

#include <openssl/pem.h>

#include "provider/codec/format.h"

/* One key on its way out. */
struct encoding {
    const struct key *key;
    int selection;
    BIO *out;
    bool is_pem, must_encrypt;
    const EVP_CIPHER *cipher;
    OSSL_PASSPHRASE_CALLBACK *ask;
    void *ask_argument;
    char passphrase[PEM_BUFSIZE];
    size_t passphrase_size;
};

/* What sets one encoder apart. */
struct output {
    const char *properties_end;
    bool (*write)(struct encoding *encoding); /* for a key with its curve */
    bool is_pem;
    int needs;               /* the parts that it writes whatever the selection, or 0 */
    bool is_left_to_default; /* if that provider can hold the key */
};

/* Fills `passphrase`. False, with an error, if that or the cipher is missing. */
bool encoding_ask_passphrase(struct encoding *encoding);

bool encoding_write_bytes(const struct encoding *encoding, const uint8_t *bytes, size_t size);

/* Writes and frees `value`. NULL is the failure of whoever made it. */
bool encoding_write_item(const struct encoding *encoding, void *value, const ASN1_ITEM *item,
                         const char *label);

/* The selected halves, for a person. */
bool encoding_write_text(struct encoding *encoding);

void *encoder_new(struct provider *provider, const struct output *output);
OSSL_FUNC_encoder_freectx_fn encoder_free;
OSSL_FUNC_encoder_settable_ctx_params_fn encoder_settable_params;
OSSL_FUNC_encoder_set_ctx_params_fn encoder_set_params;
OSSL_FUNC_encoder_encode_fn encoder_encode;

/* Defines name_encoder. `serves` is a condition on `selection`, and the rest fills a struct output
 * from `write` on. */
#define DEFINE_ENCODER(name, output_property, serves, ...)                                         \
    static void *name##_new(void *provctx)                                                         \
    {                                                                                              \
        static const struct output output = {",output=" output_property, .write = __VA_ARGS__};    \
        return encoder_new(provctx, &output);                                                      \
    }                                                                                              \
    static int name##_serves(ossl_unused void *provctx, ossl_unused int selection)                 \
    {                                                                                              \
        return serves;                                                                             \
    }                                                                                              \
    const struct codec name##_encoder = {                                                          \
        PROVIDER_PROPERTY ",output=" output_property,                                              \
        (const OSSL_DISPATCH[]){                                                                   \
            DISPATCH(ENCODER_NEWCTX, encoder_newctx, name##_new),                                  \
            DISPATCH(ENCODER_FREECTX, encoder_freectx, encoder_free),                              \
            DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable_ctx_params,                     \
                     encoder_settable_params),                                                     \
            DISPATCH(ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params, encoder_set_params),          \
            DISPATCH(ENCODER_DOES_SELECTION, encoder_does_selection, name##_serves),               \
            DISPATCH(ENCODER_ENCODE, encoder_encode, encoder_encode),                              \
            DISPATCH_END,                                                                          \
        }}

/* Defines name_der_encoder and name_pem_encoder, for a structure with these `parts` of a key. */
#define DEFINE_ENCODERS(name, structure, parts, write)                                             \
    DEFINE_ENCODER(name##_der, "der,structure=" structure, codec_serves(parts, selection), write); \
    DEFINE_ENCODER(name##_pem, "pem,structure=" structure, codec_serves(parts, selection), write,  \
                   .is_pem = true)

#endif
