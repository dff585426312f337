/* The contexts of key agreement, signing and the KEM: sizes, parameters, copies and misuse. */
#include <openssl/sha.h>

#include "test/support/evp.h"

/* One key type of ours, one curve that we compute, and one that we hand to OpenSSL. */
static const char *const kinds[] = {"gls254", "EC:sect233k1", "EC:P-256"};

struct fixture {
    OSSL_LIB_CTX *libctx;
    const char *kind;
    EVP_PKEY *key, *peer;
};

static size_t kind_index;

static int set_up(void **state)
{
    static struct fixture fixture;

    fixture.libctx = context_with("curves = gls254, oef61m3\nreplace_ec = yes\nbackend = portable\n"
                                  "trace = no");
    fixture.kind = kinds[kind_index];
    fixture.key = generate_key(fixture.libctx, fixture.kind);
    fixture.peer = generate_key(fixture.libctx, fixture.kind);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;

    EVP_PKEY_free(fixture->peer);
    EVP_PKEY_free(fixture->key);
    OSSL_LIB_CTX_free(fixture->libctx);
    ERR_clear_error();
    return 0;
}

static EVP_PKEY_CTX *deriving(const struct fixture *fixture, const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(fixture->libctx, fixture->key, NULL);

    assert_int_equal(EVP_PKEY_derive_init_ex(context, params), 1);
    assert_int_equal(EVP_PKEY_derive_set_peer(context, fixture->peer), 1);
    return context;
}

static void test_a_short_buffer_cuts_the_secret(void **state)
{
    const struct fixture *fixture = *state;
    struct blob whole = derive(fixture->libctx, fixture->key, fixture->peer, NULL), part = {0};
    EVP_PKEY_CTX *context = deriving(fixture, NULL);

    assert_int_equal(EVP_PKEY_derive(context, NULL, &part.size), 1);
    assert_int_equal(part.size, whole.size);
    part.size = 7;
    assert_int_equal(EVP_PKEY_derive(context, part.bytes, &part.size), 1);
    assert_blob_equal(part, whole.bytes, 7);
    assert_int_equal(part.bytes[7], 0);
    EVP_PKEY_CTX_free(context);
}

static void test_a_secret_keeps_its_leading_zero(void **state)
{
    const struct fixture *fixture = *state;
    size_t size = derive(fixture->libctx, fixture->key, fixture->peer, NULL).size;
    struct blob secret;

    do {
        EVP_PKEY *peer = generate_key(fixture->libctx, fixture->kind);

        secret = derive(fixture->libctx, fixture->key, peer, NULL);
        assert_int_equal(secret.size, size);
        EVP_PKEY_free(peer);
    } while (secret.bytes[0] != 0);
}

/* X9.63 with one block is SHA-256(secret, 00 00 00 01, shared information). */
static void test_the_kdf_survives_a_copy(void **state)
{
    const struct fixture *fixture = *state;
    size_t size = SHA256_DIGEST_LENGTH - 1;
    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string("kdf-type", "X963KDF", 0),
        OSSL_PARAM_construct_utf8_string("kdf-digest", "sha256", 0),
        OSSL_PARAM_size_t("kdf-outlen", &size),
        OSSL_PARAM_octet_string("kdf-ukm", "info", 4),
        OSSL_PARAM_END,
    };
    struct blob input = derive(fixture->libctx, fixture->key, fixture->peer, NULL), out = {0};
    uint8_t expected[SHA256_DIGEST_LENGTH];
    EVP_PKEY_CTX *original = deriving(fixture, params), *copy = EVP_PKEY_CTX_dup(original);

    EVP_PKEY_CTX_free(original);
    memcpy(input.bytes + input.size, "\0\0\0\1info", 9);
    assert_true(
        EVP_Q_digest(fixture->libctx, "SHA256", NULL, input.bytes, input.size + 8, expected, NULL));
    assert_int_equal(EVP_PKEY_derive(copy, NULL, &out.size), 1);
    assert_int_equal(EVP_PKEY_derive(copy, out.bytes, &out.size), 1);
    assert_blob_equal(out, expected, size);
    out.size--;
    assert_int_equal(EVP_PKEY_derive(copy, out.bytes, &out.size), 0);

    size = 0;
    params[3] = OSSL_PARAM_construct_end();
    assert_true(EVP_PKEY_CTX_get_params(copy, params + 2));
    assert_int_equal(size, SHA256_DIGEST_LENGTH - 1);
    EVP_PKEY_CTX_free(copy);
}

static void test_a_peer_on_another_curve_is_refused(void **state)
{
    static const char *const strangers[] = {"oef61m3", "EC:sect233r1", "EC:P-521"};
    const struct fixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        EVP_PKEY *stranger = generate_key(fixture->libctx, strangers[i]);

        assert_non_null(stranger);
        assert_int_equal(derive(fixture->libctx, fixture->key, stranger, NULL).size, 0);
        assert_int_not_equal(ERR_get_error(), 0);
        ERR_clear_error();
        EVP_PKEY_free(stranger);
    }
}

static void test_a_public_key_cannot_sign_or_derive(void **state)
{
    const struct fixture *fixture = *state;
    struct blob der = public_der(fixture->key);
    EVP_PKEY *half = decode_key(fixture->libctx, der.bytes, der.size);

    assert_int_equal(sign(fixture->libctx, half, "SHA256", der, NULL).size, 0);
    assert_int_equal(derive(fixture->libctx, half, fixture->peer, NULL).size, 0);
    assert_int_equal(decapsulate(fixture->libctx, half, get_octets(half, "pub")).size, 0);
    EVP_PKEY_free(half);
}

static void test_a_message_survives_a_copy_and_a_restart(void **state)
{
    const struct fixture *fixture = *state;
    EVP_MD_CTX *original = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    struct blob der = {.size = sizeof der.bytes};

    assert_true(
        EVP_DigestSignInit_ex(original, NULL, "sHa384", fixture->libctx, NULL, fixture->key, NULL));
    assert_true(EVP_DigestSignUpdate(original, "mess", 4));
    assert_true(EVP_MD_CTX_copy_ex(copy, original));
    EVP_MD_CTX_free(original);
    assert_true(EVP_DigestSignUpdate(copy, "age", 3));
    assert_true(EVP_DigestSignFinal(copy, der.bytes, &der.size));
    assert_int_equal(
        verify(fixture->libctx, fixture->key, "SHA384", blob_of("message", 7), der, NULL), 1);

    der.size = sizeof der.bytes;
    assert_true(EVP_DigestSignInit_ex(copy, NULL, NULL, fixture->libctx, NULL, NULL, NULL));
    assert_true(EVP_DigestSign(copy, der.bytes, &der.size, (const uint8_t *)"next", 4));
    assert_int_equal(verify(fixture->libctx, fixture->key, "SHA384", blob_of("next", 4), der, NULL),
                     1);
    EVP_MD_CTX_free(copy);
}

static void test_a_signature_needs_room_and_the_right_digest(void **state)
{
    const struct fixture *fixture = *state;
    OSSL_PARAM sha1[] = {OSSL_PARAM_construct_utf8_string("digest", "SHA1", 0), OSSL_PARAM_END};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(fixture->libctx, fixture->key, NULL);
    struct blob der = {0}, digest = {.size = 32};

    assert_int_equal(EVP_PKEY_sign_init(context), 1);
    assert_int_equal(EVP_PKEY_sign(context, NULL, &der.size, digest.bytes, digest.size), 1);
    assert_int_equal(der.size, EVP_PKEY_get_size(fixture->key));
    der.size--;
    assert_true(EVP_PKEY_sign(context, der.bytes, &der.size, digest.bytes, digest.size) <= 0);
    assert_int_equal(sign(fixture->libctx, fixture->key, NULL, digest, sha1).size, 0);
    EVP_PKEY_CTX_free(context);
}

static void test_rfc6979_needs_the_digests_name(void **state)
{
    const struct fixture *fixture = *state;
    struct blob digest = {.size = 32};

    assert_int_equal(sign(fixture->libctx, fixture->key, NULL, digest, deterministic_nonce).size,
                     0);
    assert_error_says("needs the name of the digest");
}

static void test_the_kem_reports_and_checks_its_sizes(void **state)
{
    const struct fixture *fixture = *state;
    EVP_PKEY_CTX *original = EVP_PKEY_CTX_new_from_pkey(fixture->libctx, fixture->key, NULL);
    struct blob sent, secret;

    assert_int_equal(EVP_PKEY_encapsulate_init(original, NULL), 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(original);
    EVP_PKEY_CTX_free(original);
    assert_int_equal(EVP_PKEY_encapsulate(copy, NULL, &sent.size, NULL, &secret.size), 1);
    assert_int_equal(sent.size, 65);
    assert_int_equal(secret.size, 32);
    assert_int_equal(EVP_PKEY_encapsulate(copy, sent.bytes, &sent.size, secret.bytes, &secret.size),
                     1);
    assert_blob_equal(decapsulate(fixture->libctx, fixture->key, sent), secret.bytes, 32);
    sent.size--;
    assert_int_equal(EVP_PKEY_encapsulate(copy, sent.bytes, &sent.size, secret.bytes, &secret.size),
                     0);
    assert_error_says("gls254: the ciphertext needs 65 bytes");
    EVP_PKEY_CTX_free(copy);
}

int main(void)
{
    const struct CMUnitTest for_every_kind[] = {
        cmocka_unit_test(test_a_short_buffer_cuts_the_secret),
        cmocka_unit_test(test_a_secret_keeps_its_leading_zero),
        cmocka_unit_test(test_the_kdf_survives_a_copy),
        cmocka_unit_test(test_a_peer_on_another_curve_is_refused),
        cmocka_unit_test(test_a_public_key_cannot_sign_or_derive),
        cmocka_unit_test(test_a_message_survives_a_copy_and_a_restart),
        cmocka_unit_test(test_a_signature_needs_room_and_the_right_digest),
    };
    const struct CMUnitTest for_the_first[] = {
        cmocka_unit_test(test_rfc6979_needs_the_digests_name),
        cmocka_unit_test(test_the_kem_reports_and_checks_its_sizes),
    };
    int failures = cmocka_run_group_tests(for_the_first, set_up, tear_down);

    for (; kind_index < COUNT_OF(kinds); kind_index++)
        failures +=
            cmocka_run_group_tests_name(kinds[kind_index], for_every_kind, set_up, tear_down);
    return failures;
}
