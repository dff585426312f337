/* Decoders, from DER. The default provider's do PEM and decryption first. The context of one is the
 * algorithm that it was fetched as. */
#ifndef PROVIDER_CODEC_DECODER_H
#define PROVIDER_CODEC_DECODER_H

#include "provider/codec/format.h"

/* A file that is being taken apart. */
struct decoding {
    struct algorithm *algorithm;
    int selection;
    const ASN1_TYPE *input;
    struct key_file file;

    /* What `file` points into, freed at the end. The second is the format's private structure. */
    void *outer, *private_key;
    const ASN1_ITEM *outer_item;
};

/* Input of another structure is declined without an error. */
int decoder_run(void (*read)(struct decoding *decoding), struct algorithm *algorithm,
                OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *callback, void *argument);

OSSL_FUNC_decoder_freectx_fn decoder_free;
OSSL_FUNC_decoder_export_object_fn decoder_export;

#define DECODER_OF(structure, functions)                                                           \
    {                                                                                              \
        PROVIDER_PROPERTY ",input=der,structure=" structure, functions                             \
    }

/* Defines name_functions[] for a structure with these `parts` of a key. */
#define DEFINE_DECODER_FUNCTIONS(name, read, parts)                                                \
    static int name##_serves(ossl_unused void *provctx, int selection)                             \
    {                                                                                              \
        return codec_serves(parts, selection);                                                     \
    }                                                                                              \
    static int name##_decode(void *algorithm, OSSL_CORE_BIO *in, int selection,                    \
                             OSSL_CALLBACK *callback, void *argument,                              \
                             ossl_unused OSSL_PASSPHRASE_CALLBACK *ask, ossl_unused void *secret)  \
    {                                                                                              \
        return decoder_run(read, algorithm, in, selection, callback, argument);                    \
    }                                                                                              \
    static const OSSL_DISPATCH name##_functions[] = {                                              \
        DISPATCH(DECODER_FREECTX, decoder_freectx, decoder_free),                                  \
        DISPATCH(DECODER_DOES_SELECTION, decoder_does_selection, name##_serves),                   \
        DISPATCH(DECODER_DECODE, decoder_decode, name##_decode),                                   \
        DISPATCH(DECODER_EXPORT_OBJECT, decoder_export_object, decoder_export),                    \
        DISPATCH_END,                                                                              \
    }

#endif
