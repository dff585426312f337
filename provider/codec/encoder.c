/* The encoders: DER, PEM and text. They import no key, so only our own keys reach them. */
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include "provider/algorithms.h"
#include "provider/core/delegate.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/ec/ecparameters.h"

struct format {
    const char *properties;
    enum structure structure;
    bool is_pem;
};

struct encoder {
    struct provider *provider;
    const struct format *format;
    bool must_encrypt; /* stays set if the cipher cannot be fetched */
    EVP_CIPHER *cipher;
};

struct job {
    const struct encoder *encoder;
    const struct key *key;
    BIO *out;
    OSSL_PASSPHRASE_CALLBACK *ask;
    void *ask_argument;
    char passphrase[PEM_BUFSIZE];
    size_t passphrase_size;
};

static void *newctx(struct provider *provider, const struct format *format)
{
    const struct encoder encoder = {.provider = provider, .format = format};

    return OPENSSL_memdup(&encoder, sizeof encoder);
}

static void freectx(void *context)
{
    struct encoder *encoder = context;

    if (encoder)
        EVP_CIPHER_free(encoder->cipher);
    OPENSSL_free(encoder);
}

LIST_PARAMS(settable_params, OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
            OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0))

static int set_params(void *context, const OSSL_PARAM params[])
{
    struct encoder *encoder = context;
    const OSSL_PARAM *cipher = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
    const OSSL_PARAM *query = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_PROPERTIES);
    const char *name, *properties = NULL;

    if (!cipher)
        return 1;
    EVP_CIPHER_free(encoder->cipher);
    encoder->cipher = NULL;
    encoder->must_encrypt = true;
    if (!OSSL_PARAM_get_utf8_string_ptr(cipher, &name) ||
        (query && !OSSL_PARAM_get_utf8_string_ptr(query, &properties)))
        return 0;
    encoder->must_encrypt = name != NULL;
    return !name ||
           (encoder->cipher = EVP_CIPHER_fetch(encoder->provider->libctx, name, properties));
}

static bool has_cipher(const struct encoder *encoder)
{
    return encoder->cipher ||
           FAIL(encoder->provider, PROV_R_MISSING_CIPHER, "there is no cipher to encrypt the key");
}

static bool ask_passphrase(struct job *job)
{
    return has_cipher(job->encoder) &&
           ((job->ask && job->ask(job->passphrase, sizeof job->passphrase, &job->passphrase_size,
                                  NULL, job->ask_argument)) ||
            FAIL(job->key->provider, PROV_R_UNABLE_TO_GET_PASSPHRASE,
                 "there is no passphrase to encrypt the key"));
}

static bool write_bytes(BIO *out, const uint8_t *bytes, size_t size)
{
    return BIO_write(out, bytes, (int)size) == (int)size;
}

/* Writes and frees `value`. NULL is the failure of whoever made it. */
static bool write_item(const struct job *job, void *value, const ASN1_ITEM *item, const char *label)
{
    uint8_t *der = NULL;
    int size = value ? ASN1_item_i2d(value, &der, item) : 0;

    ASN1_item_free(value, item);
    if (size <= 0)
        return false;
    bool written = job->encoder->format->is_pem ? PEM_write_bio(job->out, label, "", der, size) > 0
                                                : write_bytes(job->out, der, (size_t)size);
    OPENSSL_clear_free(der, (size_t)size);
    return written;
}

static bool write_encrypted(struct job *job)
{
    PKCS8_PRIV_KEY_INFO *info = key_to_private_key_info(job->key);
    X509_SIG *encrypted = NULL;

    if (info && ask_passphrase(job))
        encrypted =
            PKCS8_encrypt_ex(-1, job->encoder->cipher, job->passphrase, (int)job->passphrase_size,
                             NULL, 0, 0, info, job->key->provider->libctx, NULL);
    PKCS8_PRIV_KEY_INFO_free(info);
    return write_item(job, encrypted, ASN1_ITEM_rptr(X509_SIG), PEM_STRING_PKCS8);
}

static int ec_private_key_to_der(const void *value, unsigned char **der)
{
    return ASN1_item_i2d(value, der, ASN1_ITEM_rptr(ec_private_key));
}

/* In this structure only PEM can be encrypted. */
static bool write_ec_private_key(struct job *job)
{
    ec_private_key *value = key_to_ec_private_key(job->key);

    if (!job->encoder->must_encrypt || !job->encoder->format->is_pem)
        return write_item(job, value, ASN1_ITEM_rptr(ec_private_key), PEM_STRING_ECPRIVATEKEY);
    bool written = value && ask_passphrase(job) &&
                   PEM_ASN1_write_bio(ec_private_key_to_der, PEM_STRING_ECPRIVATEKEY, job->out,
                                      value, job->encoder->cipher, (uint8_t *)job->passphrase,
                                      (int)job->passphrase_size, NULL, NULL);
    ASN1_FREE(ec_private_key, value);
    return written;
}

static bool write_key(struct job *job, int selection)
{
    const struct key *key = job->key;
    uint8_t point[ELEMENT_BYTES_MAX];

    switch (job->encoder->format->structure) {
    case PRIVATE_KEY_INFO:
        if (!job->encoder->must_encrypt)
            return write_item(job, key_to_private_key_info(key),
                              ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO), PEM_STRING_PKCS8INF);
        return write_encrypted(job);
    case ENCRYPTED_PRIVATE_KEY_INFO:
        return write_encrypted(job);
    case PUBLIC_KEY_INFO:
        return write_item(job, key_to_public_key_info(key), ASN1_ITEM_rptr(public_key_info),
                          PEM_STRING_PUBLIC);
    case TYPE_SPECIFIC:
        if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
            return write_ec_private_key(job);
        return write_item(job, ec_parameters_write(key), ASN1_ITEM_rptr(ASN1_ANY),
                          PEM_STRING_ECPARAMETERS);
    case BARE_POINT:
        return key_needs_public(key) && write_bytes(job->out, point, key_encode_public(key, point));
    default:
        return key_to_text(job->out, key, selection);
    }
}

static bool has_selected_parts(const struct key *key, int selection)
{
    return key->domain && (key->has_private || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) &&
           (key->has_public || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY));
}

/* What OpenSSL prints, and what it makes of a key that lacks a part, differ from version to
 * version. So it does both for the `EC` keys that it can hold. */
static void *copy_for_default(const struct encoder *encoder, const struct key *key, int selection)
{
    if (encoder->format->structure == BARE_POINT)
        selection = OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
    if (key->delegate || !key_is_ec(key) ||
        (encoder->format->structure != TEXT && has_selected_parts(key, selection)))
        return NULL;
    ERR_set_mark();
    return delegate_appeal(key, false);
}

static int encode(void *context, OSSL_CORE_BIO *out, const void *keydata,
                  const OSSL_PARAM abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *ask,
                  void *ask_argument)
{
    const struct encoder *encoder = context;
    const struct key *key = keydata;
    int written;

    if (abstract || !key || (encoder->must_encrypt && !has_cipher(encoder)))
        return 0;

    void *copy = copy_for_default(encoder, key, selection);
    if (key->delegate || copy) {
        const struct delegated_encoding request = {encoder->format->properties +
                                                       strlen(PROVIDER_PROPERTY),
                                                   encoder->cipher,
                                                   out,
                                                   selection,
                                                   ask,
                                                   ask_argument};

        written = delegate_encode(key->provider, copy ? copy : key->delegate, &request);
        delegate_free(key->provider, copy);
        return written;
    }
    if (!key->domain)
        return FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");

    struct job job = {.encoder = encoder, .key = key, .ask = ask, .ask_argument = ask_argument};
    job.out = BIO_new_from_core_bio(key->provider->own_libctx, out);
    written = job.out && write_key(&job, selection);
    BIO_free(job.out);
    ct_wipe(job.passphrase, sizeof job.passphrase);
    return written;
}

static int selects_anything(void *provctx, int selection)
{
    (void)provctx;
    (void)selection;
    return 1;
}

static int selects_no_secret(void *provctx, int selection)
{
    (void)provctx;
    return !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

/* X(name, output, is PEM, structure, what it selects, is for `EC` only) */
#define DER_AND_PEM(X, name, text, ...)                                                            \
    X(name##_der, "der,structure=" text, false, __VA_ARGS__)                                       \
    X(name##_pem, "pem,structure=" text, true, __VA_ARGS__)
#define FORMATS(X)                                                                                 \
    X(text, "text", false, TEXT, selects_anything, false)                                          \
    DER_AND_PEM(X, specific, "type-specific", TYPE_SPECIFIC, selects_type_specific, true)          \
    X(blob, "blob", false, BARE_POINT, selects_no_secret, true)                                    \
    DER_AND_PEM(X, encrypted, "EncryptedPrivateKeyInfo", ENCRYPTED_PRIVATE_KEY_INFO,               \
                selects_private_key, false)                                                        \
    DER_AND_PEM(X, private, "PrivateKeyInfo", PRIVATE_KEY_INFO, selects_private_key, false)        \
    DER_AND_PEM(X, public, "SubjectPublicKeyInfo", PUBLIC_KEY_INFO, selects_public_key, false)     \
    DER_AND_PEM(X, ec, "ec", TYPE_SPECIFIC, selects_type_specific, true)                           \
    DER_AND_PEM(X, x962, "X9.62", TYPE_SPECIFIC, selects_type_specific, true)

#define DEFINE_ENCODER(name, output, is_pem, STRUCTURE, selects, is_for_ec_only)                   \
    static void *new_##name(void *provctx)                                                         \
    {                                                                                              \
        static const struct format format = {PROVIDER_PROPERTY ",output=" output, STRUCTURE,       \
                                             is_pem};                                              \
                                                                                                   \
        return newctx(provctx, &format);                                                           \
    }                                                                                              \
    static const OSSL_DISPATCH name##_functions[] = {                                              \
        DISPATCH(ENCODER_NEWCTX, encoder_newctx, new_##name),                                      \
        DISPATCH(ENCODER_FREECTX, encoder_freectx, freectx),                                       \
        DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable_ctx_params, settable_params),       \
        DISPATCH(ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params, set_params),                      \
        DISPATCH(ENCODER_DOES_SELECTION, encoder_does_selection, selects),                         \
        DISPATCH(ENCODER_ENCODE, encoder_encode, encode),                                          \
        DISPATCH_END,                                                                              \
    };
#define LIST_ENCODER(name, output, is_pem, STRUCTURE, selects, is_for_ec_only)                     \
    {PROVIDER_PROPERTY ",output=" output, name##_functions, is_for_ec_only, false},

FORMATS(DEFINE_ENCODER)

const struct codec encoders[ENCODERS_MAX + 1] = {FORMATS(LIST_ENCODER)};
