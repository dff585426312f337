/* EC_KEYs with their own EC_KEY_METHOD, as libp11 and OpenSSH hold a token's key: through OpenSSL
 * alone and through us. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <pthread.h>
#include <stdatomic.h>

#include <openssl/ec.h>
#include <openssl/engine.h>
#include <openssl/objects.h>
#include <openssl/x509.h>

#include "test/support/ec_specimens.h"

enum private_value { ZERO, ABSENT, PRESENT, PRIVATE_VALUES };

/* The token: a key in software, which counts its uses. */
static const EC_KEY *token;
static atomic_int token_uses;
static _Thread_local const EC_KEY
    *signer; /* a real method finds its handle in this key's ex_data */

static ECDSA_SIG *token_sign(const unsigned char *digest, int size, const BIGNUM *inverse,
                             const BIGNUM *r, EC_KEY *key)
{
    token_uses++;
    signer = key;
    return ECDSA_do_sign_ex(digest, size, inverse, r, (EC_KEY *)token);
}

static int token_derive(unsigned char **secret, size_t *size, const EC_POINT *peer,
                        const EC_KEY *key)
{
    int (*derive_in_software)(unsigned char **, size_t *, const EC_POINT *, const EC_KEY *);

    (void)key;
    token_uses++;
    EC_KEY_METHOD_get_compute_key(EC_KEY_OpenSSL(), &derive_in_software);
    return derive_in_software(secret, size, peer, token);
}

static int token_generate(EC_KEY *key)
{
    int (*generate_in_software)(EC_KEY *);

    token_uses++;
    EC_KEY_METHOD_get_keygen(EC_KEY_OpenSSL(), &generate_in_software);
    return generate_in_software(key);
}

static EC_KEY_METHOD *token_method(void)
{
    EC_KEY_METHOD *method = EC_KEY_METHOD_new(EC_KEY_OpenSSL());
    int (*sign_der)(int, const unsigned char *, int, unsigned char *, unsigned *, const BIGNUM *,
                    const BIGNUM *, EC_KEY *);

    EC_KEY_METHOD_get_sign(method, &sign_der, NULL, NULL);
    EC_KEY_METHOD_set_sign(method, sign_der, NULL, token_sign);
    EC_KEY_METHOD_set_compute_key(method, token_derive);
    EC_KEY_METHOD_set_keygen(method, token_generate);
    return method;
}

/* With the values of `model`. A NULL method leaves it OpenSSL's own. */
static EVP_PKEY *legacy_key(OSSL_LIB_CTX *libctx, const EC_KEY *model, const EC_KEY_METHOD *method,
                            enum private_value value)
{
    int nid = EC_GROUP_get_curve_name(EC_KEY_get0_group(model));
    EC_KEY *legacy = EC_KEY_new_by_curve_name_ex(libctx, NULL, nid);
    EVP_PKEY *key = EVP_PKEY_new();
    BIGNUM *zero = BN_new();

    assert_true(!method || EC_KEY_set_method(legacy, method));
    assert_true(EC_KEY_set_public_key(legacy, EC_KEY_get0_public_key(model)));
    if (value != ABSENT)
        EC_KEY_set_private_key(legacy, value == ZERO ? zero : EC_KEY_get0_private_key(model));
    assert_true(EVP_PKEY_assign_EC_KEY(key, legacy));
    BN_free(zero);
    return key;
}

static void observe_uses(const char *label, int expected)
{
    if (token_uses != expected)
        fail_msg("%s used the token %d times", label, token_uses);
    observe(token_uses, "%s", label);
    token_uses = 0;
}

static void observe_signing(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *public)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    struct blob signature = {.size = sizeof signature.bytes};
    const uint8_t message[] = "message";

    observe(EVP_DigestSignInit_ex(context, NULL, "SHA256", libctx, NULL, key, NULL), "starting");
    assert_int_equal(
        EVP_DigestSign(context, signature.bytes, &signature.size, message, sizeof message), 1);
    for (size_t i = 0; i < 2; i++) {
        EVP_MD_CTX_reset(context);
        EVP_DigestVerifyInit_ex(context, NULL, "SHA256", libctx, NULL, i ? key : public, NULL);
        assert_int_equal(
            EVP_DigestVerify(context, signature.bytes, signature.size, message, sizeof message), 1);
    }
    EVP_MD_CTX_free(context);
}

static void observe_agreeing(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    struct blob secret = {.size = sizeof secret.bytes};

    observe(EVP_PKEY_derive_init(context), "starting to derive");
    observe(EVP_PKEY_derive_set_peer(context, peer), "the peer");
    assert_int_equal(EVP_PKEY_derive(context, secret.bytes, &secret.size), 1);
    show_bytes(secret.bytes, secret.size);
    EVP_PKEY_CTX_free(context);
}

static void observe_certifying(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *public)
{
    X509 *certificate = X509_new_ex(libctx, NULL);

    assert_true(X509_set_pubkey(certificate, public));
    assert_int_equal(X509_check_private_key(certificate, key), 1);
    X509_free(certificate);
    observe(EVP_PKEY_eq(key, public), "comparing with the certificate's key");
    observe(EVP_PKEY_eq(public, key), "the other way round");
}

static void use_token(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *public = ec_key_of(libctx, specimen, EC_PUBLIC);
    EVP_PKEY *stranger = ec_key_of(libctx, specimen, EC_OTHER_PUBLIC);
    EC_KEY_METHOD *method = token_method();

    token = EVP_PKEY_get0_EC_KEY(specimen->pair);
    token_uses = 0;
    for (enum private_value value = 0; value < PRIVATE_VALUES; value++) {
        EVP_PKEY *key = legacy_key(libctx, token, method, value);
        EVP_PKEY *other =
            legacy_key(libctx, EVP_PKEY_get0_EC_KEY(specimen->other_pair), NULL, PRESENT);

        set_topic("%s, private value %d", specimen->curve, value);
        observe_certifying(libctx, key, public);
        observe(EVP_PKEY_eq(key, stranger), "comparing with another key");
        observe_signing(libctx, key, public);
        assert_ptr_equal(signer, EVP_PKEY_get0_EC_KEY(key));
        observe_uses("signing", 1);
        observe_agreeing(libctx, key, other);
        observe_uses("deriving", 1);
        observe_signing(libctx, other, stranger);
        observe_agreeing(libctx, other, public);
        observe_uses("a key without the method, beside it", 0);
        EVP_PKEY_free(other);
        EVP_PKEY_free(key);
    }

    EVP_PKEY *plain = legacy_key(libctx, token, NULL, PRESENT);
    observe_signing(libctx, plain, public);
    observe_uses("the same values without the method, afterwards", 0);
    EVP_PKEY_free(plain);
    EC_KEY_METHOD_free(method);
    EVP_PKEY_free(stranger);
    EVP_PKEY_free(public);
}

static void test_a_method_does_the_work(void **state)
{
    (void)state;
    compare_on_some_curves(use_token, NULL);
}

/* OpenSSL 4 gives us a key's values and not the key, so we cannot tell these two apart. */
static void use_twins(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EC_KEY_METHOD *method = token_method();

    token = EVP_PKEY_get0_EC_KEY(specimen->pair);
    token_uses = 0;

    EVP_PKEY *key = legacy_key(libctx, token, method, PRESENT);
    EVP_PKEY *twin = legacy_key(libctx, token, NULL, PRESENT);
    observe_signing(libctx, twin, twin);
    if (libcrypto_has(CHANGE_EXPORTED_METHODS))
        expect_difference(1);
    observe(token_uses, "uses of the method");
    token_uses = 0;
    EVP_PKEY_free(key);
    observe_signing(libctx, twin, twin);
    observe_uses("signing once the key with the method is gone", 0);
    EC_KEY_METHOD_free(method);
    EVP_PKEY_free(twin);
}

static void test_a_twin_without_the_method(void **state)
{
    (void)state;
    compare_on_some_curves(use_twins, NULL);
}

/* On OpenSSL 4 we cannot tell the key that never gets its method from one whose method we missed.
 */
static void give_method_late(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *public = ec_key_of(libctx, specimen, EC_PUBLIC);
    EC_KEY_METHOD *method = token_method();
    struct blob signature = {.size = sizeof signature.bytes};

    token = EVP_PKEY_get0_EC_KEY(specimen->pair);
    token_uses = 0;

    EVP_PKEY *key = legacy_key(libctx, token, NULL, ZERO);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    observe(EVP_PKEY_sign_init(context), "starting without the method");
    if (libcrypto_has(CHANGE_EXPORTED_METHODS))
        expect_difference(0);
    observe(EVP_PKEY_sign(context, signature.bytes, &signature.size, (const uint8_t *)"digest", 6),
            "signing with 0");
    EVP_PKEY_CTX_free(context);

    if (libcrypto_has(
            CHANGE_EXPORTED_METHODS)) { /* OpenSSL 3 itself ignores a method that comes so late */
        assert_true(EC_KEY_set_method((EC_KEY *)EVP_PKEY_get0_EC_KEY(key), method));
        observe_signing(libctx, key, public);
        observe_uses("signing with the method", 1);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(public);
    EC_KEY_METHOD_free(method);
}

static void test_a_token_key_before_its_method(void **state)
{
    (void)state;
    compare_on_some_curves(give_method_late, NULL);
}

/* Then it serves the keys of providers too. */
static void replace_default_method(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EC_KEY_METHOD *method = token_method();

    token = EVP_PKEY_get0_EC_KEY(specimen->pair);
    token_uses = 0;
    EC_KEY_set_default_method(method);

    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);
    observe_signing(libctx, key, key);
    observe_agreeing(libctx, key, key);
    EVP_PKEY_free(EVP_PKEY_Q_keygen(libctx, NULL, "EC", specimen->curve));
    EVP_PKEY_free(key);
    observe_uses("signing, deriving and generating", 3);
    for (enum private_value value = 0; value < PRIVATE_VALUES; value++) {
        key = legacy_key(libctx, token, NULL, value);
        observe_signing(libctx, key, key);
        observe(signer == EVP_PKEY_get0_EC_KEY(key), "the method gets the program's own key");
        EVP_PKEY_free(key);
    }
    EC_KEY_set_default_method(NULL);
    EC_KEY_METHOD_free(method);
}

static void test_a_default_method(void **state)
{
    (void)state;
    compare_on_some_curves(replace_default_method, NULL);
}

#ifndef OPENSSL_NO_ENGINE
static void install_default_engine(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EC_KEY_METHOD *method = token_method();
    ENGINE *engine = ENGINE_new();

    token = EVP_PKEY_get0_EC_KEY(specimen->pair);
    token_uses = 0;
    assert_true(ENGINE_set_EC(engine, method) && ENGINE_set_default_EC(engine));

    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);
    observe_signing(libctx, key, key);
    if (specimen->signs)
        expect_difference(0);
    observe(token_uses, "uses of the engine");
    EVP_PKEY_free(key);
    ENGINE_unregister_EC(engine);
    ENGINE_free(engine);
    EC_KEY_METHOD_free(method);
}

static void test_a_default_engine(void **state)
{
    (void)state;
    compare_on_some_curves(install_default_engine, NULL);
}
#endif

#define THREADS 4
#define ROUNDS 50

struct crowd {
    OSSL_LIB_CTX *libctx;
    EC_KEY *model;
};

/* Each thread's search may find another's key, which is just then being freed. */
static void *sign_with_copies(void *argument)
{
    const struct crowd *crowd = argument;

    for (unsigned i = 0; i < ROUNDS; i++) {
        EVP_PKEY *key = EVP_PKEY_new();
        struct blob signature = {.size = sizeof signature.bytes};

        EVP_PKEY_assign_EC_KEY(key, EC_KEY_dup(crowd->model));

        EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(crowd->libctx, key, NULL);
        if (EVP_PKEY_sign_init(context) > 0)
            EVP_PKEY_sign(context, signature.bytes, &signature.size, (const uint8_t *)"digest", 6);
        EVP_PKEY_CTX_free(context);
        EVP_PKEY_free(key);
    }
    return NULL;
}

static void sign_in_threads(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EC_KEY_METHOD *method = token_method();
    pthread_t threads[THREADS];

    token = EVP_PKEY_get0_EC_KEY(specimen->pair);
    token_uses = 0;

    EVP_PKEY *key = legacy_key(libctx, token, method, ZERO);
    struct crowd crowd = {libctx, EVP_PKEY_get1_EC_KEY(key)};
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, sign_with_copies, &crowd), 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    observe_uses("signing in threads", THREADS * ROUNDS);

    EC_KEY_free(EC_KEY_dup(crowd.model)); /* which must not take the original off the list */
    observe_signing(libctx, key, key);
    observe_uses("signing with the original", 1);
    EC_KEY_free(crowd.model);
    EVP_PKEY_free(key);
    EC_KEY_METHOD_free(method);
}

static void test_threads(void **state)
{
    (void)state;
    compare_on_some_curves(sign_in_threads, NULL);
}

int main(void)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_method_does_the_work),
        cmocka_unit_test(test_a_twin_without_the_method),
        cmocka_unit_test(test_a_token_key_before_its_method),
        cmocka_unit_test(test_a_default_method),
#ifndef OPENSSL_NO_ENGINE
        cmocka_unit_test(test_a_default_engine),
#endif
        cmocka_unit_test(test_threads),
    };

    return run_differential(tests, COUNT_OF(tests), EC_SETTINGS) != 0;
}
