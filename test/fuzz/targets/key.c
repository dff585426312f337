/* A key file in DER, through OpenSSL's decoders. A key that we accept is sound, prints, and is the
 * same after being written and read again. */
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/provider.h>

#include "test/fuzz/input.h"
#include "test/support/evp.h"

static OSSL_LIB_CTX *libctx;
static OSSL_PROVIDER *global_default;

/* Setting up decoders takes far longer than running them, so they are kept. */
static EVP_PKEY *decode(const uint8_t *der, size_t size)
{
    static OSSL_DECODER_CTX *decoders;
    static EVP_PKEY *key;

    if (!decoders)
        decoders = OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, NULL, 0, libctx, NULL);
    key = NULL;
    OSSL_DECODER_from_data(decoders, &der, &size);
    return key;
}

static void check_printing(const EVP_PKEY *key, int selection)
{
    OSSL_ENCODER_CTX *encoder = OSSL_ENCODER_CTX_new_for_pkey(key, selection, "TEXT", NULL, NULL);
    BIO *nowhere = BIO_new(BIO_s_null());

    REQUIRE(OSSL_ENCODER_to_bio(encoder, nowhere));
    BIO_free(nowhere);
    OSSL_ENCODER_CTX_free(encoder);
}

static void check(EVP_PKEY *key)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    bool has_private = EVP_PKEY_private_check(context) == 1;
    bool has_public = EVP_PKEY_public_check_quick(context) == 1, is_ec = EVP_PKEY_is_a(key, "EC");

    REQUIRE(is_ec || has_public); /* `EC` may be parameters alone, or a pair that does not match */
    REQUIRE(is_ec || !has_private || EVP_PKEY_pairwise_check(context) == 1);
    EVP_PKEY_CTX_free(context);
    if (!has_public)
        return;

    struct blob der = has_private ? private_der(key) : public_der(key);
    EVP_PKEY *again = decode(der.bytes, der.size);
    REQUIRE(again && EVP_PKEY_eq(key, again) == 1);
    EVP_PKEY_free(again);
    check_printing(key, has_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY);
}

static bool is_ours(const EVP_PKEY *key)
{
    return strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), "curvesmith") == 0;
}

/* A raw key that the default provider has read, as it does EdDSA's, is copied to us like this. */
static EVP_PKEY *take_over(EVP_PKEY *theirs)
{
    OSSL_PARAM *params = NULL;

    REQUIRE(EVP_PKEY_todata(theirs, EVP_PKEY_KEYPAIR, &params));
    EVP_PKEY *ours = import_params(libctx, EVP_PKEY_get0_type_name(theirs), params);
    REQUIRE(ours && is_ours(ours));
    OSSL_PARAM_free(params);
    EVP_PKEY_free(theirs);
    return ours;
}

/* To print a compressed point of a binary curve, OpenSSL blinds a division with random bytes from
 * the global context, which context_with() leaves empty. */
static void set_up(void)
{
    libctx = context_with("trace = no\nreplace_ec = yes\nreplace_ecx = yes\ncurve_files = " TEST_DIR
                          "/data/released/curves/prime.curve");
    global_default = OSSL_PROVIDER_load(NULL, "default");
    REQUIRE(global_default);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!libctx)
        set_up();

    EVP_PKEY *key = decode(data, size);
    if (key && !is_ours(key) && ecx_facts_of(EVP_PKEY_get0_type_name(key)))
        key = take_over(key);
    if (key && is_ours(key))
        check(key);
    EVP_PKEY_free(key);
    ERR_clear_error();
    return 0;
}
