/* `ECDSA`, through OpenSSL alone and through us. */
#include <openssl/ec.h>

#include "test/support/ec_specimens.h"

#define SIGNATURE_ROOM 160

static const uint8_t input[64] = "a digest, or a message";

/* We have RFC 6979 on every OpenSSL, and OpenSSL has it from 3.2. */
static bool lacks_rfc6979(void)
{
    return !libcrypto_has(CHANGE_RFC6979);
}

static void observe_list(const OSSL_PARAM *params, bool is_ours, const char *label)
{
    for (const OSSL_PARAM *param = params; param && param->key; param++)
        if (!lacks_rfc6979() ||
            (strcmp(param->key, "nonce-type") != 0 && strcmp(param->key, "kat") != 0))
            show("%s:%u", param->key, param->data_type);
    observe(1, "%s", label);
    if (is_ours && lacks_rfc6979())
        expect_difference(1);
    observe(OSSL_PARAM_locate_const(params, "nonce-type") != NULL, "nonce-type among them");
}

static void describe_algorithm(OSSL_LIB_CTX *libctx, const void *subject)
{
    EVP_SIGNATURE *signature = EVP_SIGNATURE_fetch(libctx, "ECDSA", NULL);
    const char *description = EVP_SIGNATURE_get0_description(signature);

    (void)subject;
    set_topic("the algorithm");
    show("%s: %s", EVP_SIGNATURE_get0_name(signature), description ? description : "");
    observe_list(EVP_SIGNATURE_gettable_ctx_params(signature), true, "gettable");
    observe_list(EVP_SIGNATURE_settable_ctx_params(signature), true, "settable");
    EVP_SIGNATURE_free(signature);
}

static void test_the_algorithm(void **state)
{
    (void)state;
    compare_with_stock(describe_algorithm, NULL);
}

/* OpenSSL's verdict on a signature of the input, or of its hash. */
static void show_validity(const struct ec_specimen *specimen, const char *digest,
                          const struct blob *signature, size_t size)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(stock_context(), specimen->pair, NULL);
    uint8_t hash[EVP_MAX_MD_SIZE];

    ERR_set_mark();
    if (digest)
        EVP_Q_digest(stock_context(), digest, NULL, input, size, hash, &size);
    EVP_PKEY_verify_init(context);
    show("valid %d",
         EVP_PKEY_verify(context, signature->bytes, signature->size, digest ? hash : input, size));
    ERR_pop_to_mark();
    EVP_PKEY_CTX_free(context);
}

static void observe_signing(EVP_PKEY_CTX *context, const struct ec_specimen *specimen, size_t room,
                            size_t size)
{
    struct blob signature = {.size = room};
    int result = EVP_PKEY_sign(context, signature.bytes, &signature.size, input, size);

    if (result > 0)
        show_validity(specimen, NULL, &signature, size);
    observe(result, "signing %zu bytes into %zu", size, room);
}

static struct blob stock_signature(const struct ec_specimen *specimen, size_t size)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(stock_context(), specimen->pair, NULL);
    struct blob signature = {.size = SIGNATURE_ROOM};

    EVP_PKEY_sign_init(context);
    assert_int_equal(EVP_PKEY_sign(context, signature.bytes, &signature.size, input, size), 1);
    EVP_PKEY_CTX_free(context);
    return signature;
}

static void observe_verifying(EVP_PKEY_CTX *context, const struct blob *signature, size_t size,
                              const char *label)
{
    allow_no_explanation();
    observe(EVP_PKEY_verify(context, signature->bytes, signature->size, input, size), "%s", label);
}

static void use_kind(OSSL_LIB_CTX *libctx, const struct ec_specimen *specimen, enum ec_kind kind)
{
    static const size_t sizes[] = {32, 0, 1, sizeof input};
    EVP_PKEY *key = ec_key_of(libctx, specimen, kind);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    size_t room = 0;

    observe(EVP_PKEY_sign_init(context), "starting to sign");
    observe(EVP_PKEY_sign(context, NULL, &room, NULL, 0), "asking for the size");
    observe_signing(context, specimen, room - 1, 32);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] > 0 || (kind != EC_TOKEN && kind != EC_OVERSIZED)) /* s would be 0 for ever */
            observe_signing(context, specimen, room, sizes[i]);
    observe(EVP_PKEY_verify_init(context), "starting to verify");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct blob signature = stock_signature(specimen, sizes[i]);

        observe_verifying(context, &signature, sizes[i], "verifying");
        observe_verifying(context, &signature, 2, "verifying another digest");
    }
    observe(EVP_PKEY_verify_recover_init(context), "starting to recover");
    observe(EVP_PKEY_encrypt_init(context), "starting to encrypt");
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
}

static void use_each_kind(OSSL_LIB_CTX *libctx, const void *specimen)
{
    for (enum ec_kind kind = 0; kind < EC_KINDS; kind++)
        use_kind(libctx, specimen, kind);
}

static void test_each_kind_of_key(void **state)
{
    (void)state;
    compare_on_some_curves(use_each_kind, "sign");
}

static struct blob signature_of(const BIGNUM *r, const BIGNUM *s)
{
    ECDSA_SIG *pair = ECDSA_SIG_new();
    struct blob der;
    uint8_t *end = der.bytes;

    ECDSA_SIG_set0(pair, BN_dup(r), BN_dup(s));
    der.size = (size_t)i2d_ECDSA_SIG(pair, &end);
    ECDSA_SIG_free(pair);
    return der;
}

static void verify_odd_numbers(EVP_PKEY_CTX *context, const struct ec_specimen *specimen)
{
    BIGNUM *order = BN_native2bn(specimen->order.bytes, (int)specimen->order.size, NULL);
    BIGNUM *numbers[] = {BN_new(), BN_dup(BN_value_one()), order, BN_new(), BN_new()};

    BN_set_bit(numbers[3], 600);
    BN_set_bit(numbers[4], 2400);
    for (size_t i = 0; i < COUNT_OF(numbers) * COUNT_OF(numbers); i++) {
        struct blob der =
            signature_of(numbers[i / COUNT_OF(numbers)], numbers[i % COUNT_OF(numbers)]);

        set_topic("%s, numbers %zu", specimen->curve, i);
        observe_verifying(context, &der, 32, "verifying");
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        BN_free(numbers[i]);
}

/* With r = s = 1 and a digest of n - d, the sum of the two points is the identity. */
static void verify_identity(EVP_PKEY_CTX *context, const struct ec_specimen *specimen)
{
    BIGNUM *value = BN_native2bn(specimen->order.bytes, (int)specimen->order.size, NULL);
    BIGNUM *scalar = BN_native2bn(specimen->scalar.bytes, (int)specimen->scalar.size, NULL);
    struct blob der = signature_of(BN_value_one(), BN_value_one()), digest;
    int spare_bits = 8 * (int)specimen->order.size - BN_num_bits(value);

    assert_true(BN_sub(value, value, scalar) && BN_lshift(value, value, spare_bits));
    digest.size = (size_t)BN_bn2binpad(value, digest.bytes, (int)specimen->order.size);
    if (specimen->verifies)
        expect_difference(0);
    observe(EVP_PKEY_verify(context, der.bytes, der.size, digest.bytes, digest.size), "identity");
    BN_free(scalar);
    BN_free(value);
}

static void verify_bad_signatures(OSSL_LIB_CTX *libctx, const void *subject)
{
    static const struct blob encodings[] = {
        {{0}, 0},
        {{0x30, 0}, 2},
        {{0x30, 6, 2, 1, 1, 2, 1, 1, 0}, 9},        /* a byte follows */
        {{0x30, 6, 2, 1, 1, 2, 1}, 7},              /* one is missing */
        {{0x30, 0x81, 6, 2, 1, 1, 2, 1, 1}, 9},     /* a long length */
        {{0x30, 0x80, 2, 1, 1, 2, 1, 1, 0, 0}, 10}, /* an indefinite one */
        {{0x30, 7, 2, 2, 0, 1, 2, 1, 1}, 9},        /* padding */
        {{0x30, 6, 2, 1, 0x81, 2, 1, 1}, 8},        /* a negative number */
        {{0x30, 5, 2, 0, 2, 1, 1}, 7},              /* an empty one */
        {{0x31, 6, 2, 1, 1, 2, 1, 1}, 8},
        {{0x30, 6, 2, 1, 1, 4, 1, 1}, 8},
    };
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PUBLIC);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    EVP_PKEY_verify_init(context);
    verify_identity(context, specimen);
    verify_odd_numbers(context, specimen);
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        set_topic("%s, encoding %zu", specimen->curve, i);
        observe_verifying(context, &encodings[i], 32, "verifying");
    }
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
}

static void test_bad_signatures(void **state)
{
    (void)state;
    compare_on_some_curves(verify_bad_signatures, "verify");
}

static int get_params(void *context, OSSL_PARAM *params)
{
    return EVP_PKEY_CTX_get_params(context, params);
}

static void observe_state(EVP_PKEY_CTX *context)
{
    static const char *const names[] = {"algorithm-id", "digest", "digest-size", "nonce-type"};

    for (size_t i = 0; i < COUNT_OF(names) - lacks_rfc6979(); i++)
        observe_getting(get_params, context, names[i]);
}

static const char *const digests[] = {
    "sha256",   "SHA1",     "SHA2-224", "SHA384",   "SHA3-512",        "SM3", "SHA512-256", "MD5",
    "MD5-SHA1", "SHAKE256", "NULL",     "nonsense", "KECCAK-KMAC-128", ""};

static void try_value(EVP_PKEY_CTX *context, const struct ec_specimen *specimen, OSSL_PARAM value)
{
    bool is_query = strcmp(value.key, "properties") == 0;
    const OSSL_PARAM params[] = {value, TEXT_PARAM(is_query ? "digest" : NULL, "SHA256"),
                                 OSSL_PARAM_END};
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(context);

    observe(EVP_PKEY_CTX_set_params(copy, params), "setting");
    observe_state(copy);
    observe_signing(copy, specimen, SIGNATURE_ROOM, 32);
    EVP_PKEY_CTX_free(copy);
}

static void set_each_value(OSSL_LIB_CTX *libctx, const void *subject)
{
    static const char *const names[] = {"digest", "digest-size", "properties", "no such thing",
                                        "nonce-type"};
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    EVP_PKEY_sign_init(context);
    observe_list(EVP_PKEY_CTX_gettable_params(context), specimen->signs, "gettable");
    observe_list(EVP_PKEY_CTX_settable_params(context), specimen->signs, "settable");
    for (size_t i = 0; i < COUNT_OF(digests); i++) {
        set_topic("%s, the digest \"%s\"", specimen->curve, digests[i]);
        try_value(context, specimen, TEXT_PARAM("digest", digests[i]));
    }
    for (size_t i = 0; i < COUNT_OF(names) - lacks_rfc6979(); i++) {
        const OSSL_PARAM values[] = {
            INT_PARAM(names[i], -1),
            INT_PARAM(names[i], 0),
            INT_PARAM(names[i], 1),
            INT_PARAM(names[i], 32),
            TEXT_PARAM(names[i], "provider=default"),
            TEXT_PARAM(names[i], "provider=nobody"),
            OSSL_PARAM_utf8_string(names[i], "SHA256", 0),
            OSSL_PARAM_octet_string(names[i], "SHA256", 6),
        };

        for (size_t j = 0; j < COUNT_OF(values); j++) {
            set_topic("%s, %s with value %zu", specimen->curve, names[i], j);
            try_value(context, specimen, values[j]);
        }
    }
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
}

static void test_parameters(void **state)
{
    (void)state;
    compare_on_some_curves(set_each_value, "sign");
}

static struct blob observe_finishing(EVP_MD_CTX *message, const struct ec_specimen *specimen,
                                     const char *digest, size_t size)
{
    struct blob signature = {.size = SIGNATURE_ROOM};
    int result = EVP_DigestSignFinal(message, signature.bytes, &signature.size);

    if (result > 0)
        show_validity(specimen, digest, &signature, size);
    observe(result, "finishing after %zu bytes", size);
    return signature;
}

static void change_in_mid_message(EVP_MD_CTX *message, bool is_ours)
{
    EVP_PKEY_CTX *context = EVP_MD_CTX_get_pkey_ctx(message);
    char algorithm[32] = "";
    OSSL_PARAM changes[][2] = {{TEXT_PARAM("digest", "SHA256")},
                               {INT_PARAM("digest-size", 32)},
                               {OSSL_PARAM_octet_string("ssl3-ms", algorithm, 1)},
                               {OSSL_PARAM_utf8_string("micalg", algorithm, sizeof algorithm)}};

    if (is_ours && !libcrypto_has(CHANGE_PLAIN_DIGESTS))
        expect_difference(1);
    observe(OSSL_PARAM_locate_const(EVP_PKEY_CTX_settable_params(context), "digest") != NULL,
            "the digest is listed as settable");
    observe(EVP_PKEY_CTX_set_params(context, changes[0]), "changing the digest");
    observe(EVP_PKEY_CTX_set_params(context, changes[1]), "changing its size");
    show_names(EVP_MD_CTX_settable_params(message));
    observe(EVP_MD_CTX_set_params(message, changes[2]), "setting a parameter of the hash");
    show_names(EVP_MD_CTX_gettable_params(message));
    observe(EVP_MD_CTX_get_params(message, changes[3]), "getting one");
    observe_state(context);
}

static void sign_message(OSSL_LIB_CTX *libctx, const struct ec_specimen *specimen, EVP_PKEY *key,
                         const char *digest, const char *query)
{
    EVP_MD_CTX *message = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    const char *used = digest ? digest : "SHA256";
    size_t room = 0;

    set_topic("%s, a message under \"%s\" and \"%s\"", specimen->curve, used, query ? query : "");
    if (observe(EVP_DigestSignInit_ex(message, NULL, digest, libctx, query, key, NULL),
                "starting")) {
        observe(EVP_DigestSignUpdate(message, input, 5), "hashing");
        change_in_mid_message(message, specimen->signs && !(query && strstr(query, "default")));
        observe(EVP_MD_CTX_copy_ex(copy, message), "copying");
        observe_finishing(copy, specimen, used, 5);
        observe(EVP_DigestSignFinal(message, NULL, &room), "asking for the size");
        observe(EVP_DigestSignUpdate(message, input + 5, 6), "hashing more");
        observe_finishing(message, specimen, used, 11);
        observe(EVP_DigestSignInit_ex(message, NULL, NULL, libctx, NULL, NULL, NULL), "restarting");
        EVP_MD_CTX_set_flags(message, EVP_MD_CTX_FLAG_FINALISE);

        struct blob signature = observe_finishing(message, specimen, used, 0);
        observe(EVP_DigestVerifyInit_ex(copy, NULL, digest, libctx, query, key, NULL), "verifying");
        allow_no_explanation();
        observe(EVP_DigestVerifyFinal(copy, signature.bytes, signature.size), "the right message");
        allow_no_explanation();
        observe(EVP_DigestVerify(copy, signature.bytes, signature.size, input, 1), "a wrong one");
    }
    EVP_MD_CTX_free(copy);
    EVP_MD_CTX_free(message);
}

static void sign_messages(OSSL_LIB_CTX *libctx, const void *specimen)
{
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);

    sign_message(libctx, specimen, key, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(digests); i++)
        sign_message(libctx, specimen, key, digests[i], NULL);
    sign_message(libctx, specimen, key, "SHA256", "provider=default");
    sign_message(libctx, specimen, key, "SHA256", "provider!=legacy");
    EVP_PKEY_free(key);
}

static void test_messages(void **state)
{
    (void)state;
    compare_on_some_curves(sign_messages, "sign");
}

static void sign_twice(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    const OSSL_PARAM params[] = {TEXT_PARAM("digest", "SHA256"), deterministic_nonce[0],
                                 OSSL_PARAM_END};
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    struct blob first = {.size = SIGNATURE_ROOM}, second = first;

    observe(EVP_PKEY_sign_init_ex(context, params), "starting");
    observe(EVP_PKEY_sign(context, first.bytes, &first.size, input, 32), "signing");
    show_validity(specimen, NULL, &first, 32);
    observe(EVP_PKEY_sign(context, second.bytes, &second.size, input, 32), "signing again");
    if (!lacks_rfc6979())
        show_bytes(first.bytes, first.size);
    else if (specimen->signs)
        expect_difference(1);
    observe(memcmp(first.bytes, second.bytes, first.size) == 0, "the same signature");
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
}

static void test_every_curve(void **state)
{
    (void)state;
    compare_on_every_curve(sign_twice, "sign");
}

#if OPENSSL_VERSION_PREREQ(3, 4)
static void start_with_another_type(OSSL_LIB_CTX *libctx, ossl_unused const void *subject)
{
    EVP_SIGNATURE *ecdsa = EVP_SIGNATURE_fetch(libctx, "ECDSA", NULL);
    EVP_PKEY *key = generate_key(libctx, "ED25519");
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    assert_true(ecdsa && context);
    set_topic("an Ed25519 key");
    expect_difference(0);
    assert_int_equal(observe(EVP_PKEY_sign_init_ex2(context, ecdsa, NULL), "starting ECDSA"),
                     libctx == stock_context() ? -2 : 0);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    EVP_SIGNATURE_free(ecdsa);
}

static void test_a_key_of_another_type(void **state)
{
    (void)state;
    compare_with_stock(start_with_another_type, NULL);
}
#endif

int main(void)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_algorithm),
        cmocka_unit_test(test_each_kind_of_key),
        cmocka_unit_test(test_bad_signatures),
        cmocka_unit_test(test_parameters),
        cmocka_unit_test(test_messages),
        cmocka_unit_test(test_every_curve),
#if OPENSSL_VERSION_PREREQ(3, 4)
        cmocka_unit_test(test_a_key_of_another_type),
#endif
    };

    return run_differential(tests, COUNT_OF(tests), EC_SETTINGS) != 0;
}
