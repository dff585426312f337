#include "provider/codec/encoder.h"

#include "provider/core/delegate.h"
#include "provider/core/param_table.h"
#include "provider/core/report.h"

struct encoder {
    struct provider *provider;
    const struct output *output;
    bool must_encrypt; /* stays set if the cipher cannot be fetched */
    EVP_CIPHER *cipher;
};

void *encoder_new(struct provider *provider, const struct output *output)
{
    const struct encoder encoder = {.provider = provider, .output = output};

    return OPENSSL_memdup(&encoder, sizeof encoder);
}

void encoder_free(void *context)
{
    struct encoder *encoder = context;

    if (encoder)
        EVP_CIPHER_free(encoder->cipher);
    OPENSSL_free(encoder);
}

static bool set_cipher(struct encoder *encoder, const OSSL_PARAM *cipher, const OSSL_PARAM params[])
{
    const OSSL_PARAM *query = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_PROPERTIES);
    const char *name, *properties = NULL;

    EVP_CIPHER_free(encoder->cipher);
    encoder->cipher = NULL;
    encoder->must_encrypt = true;
    if (!OSSL_PARAM_get_utf8_string_ptr(cipher, &name) ||
        (query && !OSSL_PARAM_get_utf8_string_ptr(query, &properties)))
        return false;
    encoder->must_encrypt = name != NULL;
    return !name ||
           (encoder->cipher = EVP_CIPHER_fetch(encoder->provider->libctx, name, properties));
}

#define SETTABLE(PLAIN, CALL)                                                                      \
    CALL(utf8_string, OSSL_ENCODER_PARAM_CIPHER, set_cipher(context, param, params))               \
    CALL(utf8_string, OSSL_ENCODER_PARAM_PROPERTIES, true /* only beside the cipher */)

int encoder_set_params(void *context, const OSSL_PARAM params[])
{
    return SET_PARAMS(SETTABLE);
}

const OSSL_PARAM *encoder_settable_params(ossl_unused void *provctx)
{
    static const OSSL_PARAM list[] = PARAM_LIST(SETTABLE);

    return list;
}

static bool has_cipher(const struct encoding *encoding)
{
    return encoding->cipher || FAIL(encoding->key->provider, PROV_R_MISSING_CIPHER,
                                    "there is no cipher to encrypt the key");
}

bool encoding_ask_passphrase(struct encoding *encoding)
{
    return has_cipher(encoding) &&
           ((encoding->ask &&
             encoding->ask(encoding->passphrase, sizeof encoding->passphrase,
                           &encoding->passphrase_size, NULL, encoding->ask_argument)) ||
            FAIL(encoding->key->provider, PROV_R_UNABLE_TO_GET_PASSPHRASE,
                 "there is no passphrase to encrypt the key"));
}

bool encoding_write_bytes(const struct encoding *encoding, const uint8_t *bytes, size_t size)
{
    return BIO_write(encoding->out, bytes, (int)size) == (int)size;
}

bool encoding_write_item(const struct encoding *encoding, void *value, const ASN1_ITEM *item,
                         const char *label)
{
    uint8_t *der = NULL;
    int size = value ? ASN1_item_i2d(value, &der, item) : 0;

    ASN1_item_free(value, item);
    if (size <= 0)
        return false;
    bool written = encoding->is_pem ? PEM_write_bio(encoding->out, label, "", der, size) > 0
                                    : encoding_write_bytes(encoding, der, (size_t)size);
    OPENSSL_clear_free(der, (size_t)size);
    return written;
}

static bool pass_cipher(const OSSL_DISPATCH *functions, void *context, const EVP_CIPHER *cipher)
{
    OSSL_FUNC_encoder_set_ctx_params_fn *set =
        LOOK_UP(functions, ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params);

    if (!cipher || !set) /* which the encoders of text and points lack */
        return true;

    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_ENCODER_PARAM_CIPHER,
                                         (char *)EVP_CIPHER_get0_name(cipher), 0),
        OSSL_PARAM_END,
    };
    return set(context, params);
}

static bool encode_by_default(const struct output *output, const struct encoding *encoding,
                              OSSL_CORE_BIO *out, void *keydata)
{
    const struct algorithm *algorithm = encoding->key->algorithm;
    const OSSL_DISPATCH *functions = delegate_find_encoder(algorithm, output->properties_end);

    if (!functions)
        return FAIL(algorithm->provider, PROV_R_NOT_SUPPORTED,
                    "the default provider has no such encoder");
    void *context =
        LOOK_UP(functions, ENCODER_NEWCTX, encoder_newctx)(algorithm->delegate->provctx);
    if (!context)
        return false;
    bool written = pass_cipher(functions, context, encoding->cipher) &&
                   LOOK_UP(functions, ENCODER_ENCODE,
                           encoder_encode)(context, out, keydata, NULL, encoding->selection,
                                           encoding->ask, encoding->ask_argument);
    LOOK_UP(functions, ENCODER_FREECTX, encoder_freectx)(context);
    return written;
}

/* What OpenSSL makes of a key that lacks a part differs from version to version, so it gets those
 * that it can hold. */
static void *copy_for_default(const struct output *output, const struct key *key, int selection)
{
    int needs = OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS | (output->needs ? output->needs : selection);

    if (key->delegate || (!output->is_left_to_default && key_has(key, needs)))
        return NULL;
    delegate_begin_attempt(key);
    return delegate_appeal(key, false);
}

int encoder_encode(void *context, OSSL_CORE_BIO *out, const void *keydata,
                   const OSSL_PARAM abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *ask,
                   void *ask_argument)
{
    const struct encoder *encoder = context;
    const struct key *key = keydata;
    struct encoding encoding = {
        .key = key,
        .selection = selection,
        .is_pem = encoder->output->is_pem,
        .must_encrypt = encoder->must_encrypt,
        .cipher = encoder->cipher,
        .ask = ask,
        .ask_argument = ask_argument,
    };
    bool written = false;

    if (abstract || !key || (encoding.must_encrypt && !has_cipher(&encoding)))
        return 0;

    void *copy = copy_for_default(encoder->output, key, selection);
    if (key->delegate || copy)
        written = encode_by_default(encoder->output, &encoding, out, copy ? copy : key->delegate);
    else if (key_needs_curve(key) &&
             (encoding.out = BIO_new_from_core_bio(key->provider->own_libctx, out)))
        written = encoder->output->write(&encoding);
    delegate_free(key->algorithm, copy);
    BIO_free(encoding.out);
    ct_wipe(encoding.passphrase, sizeof encoding.passphrase);
    return written;
}
