/* When the random generator fails, so does whatever needs it, and only that. */
#include <openssl/rand.h>

#include "test/support/evp.h"

static const struct blob message = {"message", 7};

/* OpenSSL's test generator gives out the bytes that it was fed, and then fails. */
static void feed(OSSL_LIB_CTX *libctx, uint8_t *bytes, size_t size)
{
    unsigned strength = 256;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, bytes, size),
        OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_END,
    };

    assert_true(EVP_RAND_CTX_set_params(RAND_get0_private(libctx), params));
}

static void starve(OSSL_LIB_CTX *libctx)
{
    feed(libctx, (uint8_t[]){1}, 1);
}

static void feed_well(OSSL_LIB_CTX *libctx)
{
    static uint8_t bytes[16384];

    random_bytes(bytes, sizeof bytes);
    feed(libctx, bytes, sizeof bytes);
}

static int open_context(void **state)
{
    *state = context_with("replace_ec = yes\n"
                          "curve_files = " TEST_DIR "/data/released/curves/prime.curve");
    return !RAND_set_DRBG_type(*state, "TEST-RAND", NULL, NULL, NULL);
}

static int close_context(void **state)
{
    OSSL_LIB_CTX_free(*state);
    return 0;
}

static void check(OSSL_LIB_CTX *libctx, const char *name)
{
    struct blob ciphertext;

    feed_well(libctx);
    EVP_PKEY *key = generate_key(libctx, name);
    assert_int_not_equal(sign(libctx, key, "SHA256", message, NULL).size, 0);

    starve(libctx);
    assert_null(generate_key(libctx, name));
    assert_error_says("the random generator failed");
    assert_int_equal(sign(libctx, key, "SHA256", message, NULL).size, 0);
    assert_error_says("the random generator failed");
    if (!EVP_PKEY_is_a(key, "EC")) {
        assert_int_equal(encapsulate(libctx, key, &ciphertext).size, 0);
        assert_error_says("the random generator failed");
    }
    assert_int_not_equal(sign(libctx, key, "SHA256", message, deterministic_nonce).size, 0);
    assert_int_not_equal(derive(libctx, key, key, NULL).size, 0);
    EVP_PKEY_free(key);
}

static void test_keys_nonces_and_encapsulation_fail(void **state)
{
    check(*state, "gls254");
    check(*state, "FRP256v1");
    check(*state, "EC:brainpoolP256r1");
}

static void test_a_generator_stuck_at_zero_gives_no_key(void **state)
{
    static uint8_t zeros[16384];

    feed(*state, zeros, sizeof zeros);
    assert_null(generate_key(*state, "gls254"));
    assert_error_says("no usable key");
}

static void test_a_proof_without_randomness_is_no_verdict(void **state)
{
    starve(*state);
    assert_null(generate_key(*state, "FRP256v1"));
    assert_error_says("randomness ran out");
    check(*state, "FRP256v1");
}

#define IN_CONTEXT(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(test_keys_nonces_and_encapsulation_fail),
        IN_CONTEXT(test_a_generator_stuck_at_zero_gives_no_key),
        IN_CONTEXT(test_a_proof_without_randomness_is_no_verdict),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
