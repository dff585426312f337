#include "test/support/generator.h"

#include <openssl/core_names.h>
#include <openssl/rand.h>

static void fill(EVP_RAND_CTX *generator, const uint8_t *bytes, size_t size)
{
    unsigned strength = 256;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, (void *)bytes, size),
        OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_END,
    };

    assert_true(EVP_RAND_CTX_set_params(generator, params));
}

OSSL_LIB_CTX *with_fed_generator(OSSL_LIB_CTX *libctx)
{
    uint8_t salts[256];

    random_bytes(salts, sizeof salts);
    assert_true(RAND_set_DRBG_type(libctx, "TEST-RAND", NULL, NULL, NULL));
    fill(RAND_get0_public(libctx), salts, sizeof salts);
    return libctx;
}

void feed(OSSL_LIB_CTX *libctx, const uint8_t *bytes, size_t size)
{
    fill(RAND_get0_private(libctx), bytes, size);
}

void feed_well(OSSL_LIB_CTX *libctx)
{
    static uint8_t bytes[32768];

    random_bytes(bytes, sizeof bytes);
    feed(libctx, bytes, sizeof bytes);
}
