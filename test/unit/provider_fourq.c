/* `fourq` and `schnorrq` through EVP: the known answers on every backend, and their files. */
#include "curve/lazy_table.h"
#include "curve/scheme/fourq.h"
#include "test/support/evp.h"
#include "test/support/vectors.h"

#define VECTORS "edwards/fourq"

static OSSL_LIB_CTX *libctx;

static struct blob blob_in(const struct column *column)
{
    return blob_of(column->bytes, column->size);
}

static EVP_PKEY *key_from(const char *type, const char *half, const struct column *column)
{
    return import_raw(libctx, type, half, blob_in(column));
}

static void assert_is(struct blob actual, const struct column *expected)
{
    assert_blob_equal(actual, expected->bytes, expected->size);
}

static void assert_ran(const char *operation, const char *type)
{
    assert_string_equal(
        traced_backend(operation, type),
        backend_name(tested_backend == BACKEND_ARM64 ? BACKEND_PORTABLE : tested_backend));
}

static void check_key(ossl_unused void *context, const struct column *column)
{
    EVP_PKEY *key = key_from("fourq", "priv", &column[0]);

    assert_is(get_octets(key, "pub"), &column[1]);
    assert_is(get_octets(key, "priv"), &column[0]);
    EVP_PKEY_free(key);
}

/* Where there is no secret, the third column is the reason, and so has no bytes. */
static void check_agreement(ossl_unused void *context, const struct column *column)
{
    EVP_PKEY *key = key_from("fourq", "priv", &column[0]),
             *peer = key_from("fourq", "pub", &column[1]);
    const struct blob secret = derive(libctx, key, peer, NULL);

    assert_ran("derive", "fourq");
    assert_int_equal(secret.size, column[2].size);
    if (secret.size == 0)
        assert_error_says("the identity");
    else
        assert_is(secret, &column[2]);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
}

static void check_bad_point(void *own, const struct column *column)
{
    static const char *const reasons[][2] = {{"off-the-curve", "not on the curve"},
                                             {"bit-127-set", "not an element"},
                                             {"y0-is-p", "not an element"},
                                             {"y1-is-p", "not an element"},
                                             {"sign-of-zero", "sign bit"},
                                             {"short", "wrong length"},
                                             {"long", "wrong length"}};
    size_t i = 0;

    while (strcmp(reasons[i][0], column[1].text) != 0)
        assert_in_range(++i, 0, COUNT_OF(reasons) - 1);
    assert_null(key_from("fourq", "pub", column));
    assert_error_says(reasons[i][1]);
    assert_null(key_from("schnorrq", "pub", column));
    assert_error_says(reasons[i][1]);
    assert_null(receive_share(own, column->bytes, column->size));
    assert_error_says(reasons[i][1]);
    assert_int_equal(decapsulate(libctx, own, blob_in(column)).size, 0);
    assert_error_says(reasons[i][1]);
}

static void check_signature(ossl_unused void *context, const struct column *column)
{
    EVP_PKEY *key = key_from("schnorrq", "priv", &column[0]),
             *public = key_from("schnorrq", "pub", &column[1]);

    assert_is(get_octets(key, "pub"), &column[1]);
    for (size_t i = 0; i < 2; i++) {
        const char *digest = i ? "" : NULL; /* by both families of calls */

        assert_is(sign(libctx, key, digest, blob_in(&column[2]), NULL), &column[3]);
        assert_ran("sign", "schnorrq");
        assert_int_equal(
            verify(libctx, public, digest, blob_in(&column[2]), blob_in(&column[3]), NULL), 1);
        assert_ran("verify", "schnorrq");
    }
    EVP_PKEY_free(public);
    EVP_PKEY_free(key);
}

static void check_rejection(ossl_unused void *context, const struct column *column)
{
    EVP_PKEY *key = key_from("schnorrq", "pub", &column[0]);

    assert_int_equal(!key, strncmp(column[3].text, "key-", 4) == 0);
    if (key)
        assert_int_equal(verify(libctx, key, "", blob_in(&column[1]), blob_in(&column[2]), NULL),
                         0);
    assert_error_says("schnorrq: ");
    EVP_PKEY_free(key);
}

static int open_context(void **state)
{
    (void)state;
    libctx = context_with("curves = fourq, schnorrq\nbackend = %s", backend_name(tested_backend));
    return 0;
}

static int close_context(void **state)
{
    (void)state;
    OSSL_LIB_CTX_free(libctx);
    return 0;
}

static void the_known_answers_hold_without_a_table_and_with(void **state)
{
    (void)state;
    for (size_t pass = 0; pass < 2; pass++) {
        for_each_vector(VECTORS, "key", check_key, NULL);
        for_each_vector(VECTORS, "sign", check_signature, NULL);
        for_each_vector(VECTORS, "reject", check_rejection, NULL);
        for (unsigned use = 0; pass == 0 && use < USES_BEFORE_TABLE; use++)
            EVP_PKEY_free(generate_key(libctx, "schnorrq"));
    }
    EVP_PKEY *own = generate_key(libctx, "fourq");

    for_each_vector(VECTORS, "derive", check_agreement, NULL);
    for_each_vector(VECTORS, "no-secret", check_agreement, NULL);
    for_each_vector(VECTORS, "bad-point", check_bad_point, own);
    EVP_PKEY_free(own);
}

static void the_kem_hashes_the_point_and_the_secret(void **state)
{
    EVP_PKEY *key = generate_key(libctx, "fourq");
    struct blob point, secret = encapsulate(libctx, key, &point), input = point;
    EVP_PKEY *sender = import_raw(libctx, "fourq", "pub", point);
    uint8_t expected[32];

    (void)state;
    memcpy(input.bytes + FOURQ_BYTES, derive(libctx, key, sender, NULL).bytes, FOURQ_BYTES);
    memcpy(input.bytes + 64, "\0\0\0\1", 4);
    assert_true(EVP_Q_digest(libctx, "SHA256", NULL, input.bytes, 68, expected, NULL));
    assert_blob_equal(secret, expected, sizeof expected);
    assert_blob_equal(decapsulate(libctx, key, point), expected, sizeof expected);
    assert_int_equal(decapsulate(libctx, key, (struct blob){{1}, FOURQ_BYTES}).size, 0);
    assert_error_says("the identity");
    EVP_PKEY_free(sender);
    EVP_PKEY_free(key);
}

static void assert_file(struct blob file, const char *end_of_header, struct blob key)
{
    const struct blob header = blob_from_hex(end_of_header);

    assert_memory_equal(file.bytes + file.size - key.size - header.size, header.bytes, header.size);
    assert_memory_equal(file.bytes + file.size - key.size, key.bytes, key.size);
}

/* The OID ends in 1.27 or 1.28, and no parameters follow it. */
static void files_are_as_in_rfc_8410(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(fourq_facts); i++) {
        EVP_PKEY *key = generate_key(libctx, fourq_facts[i].name);
        struct blob private = private_der(key), public = public_der(key),
                    raw = {.size = FOURQ_BYTES};
        EVP_PKEY *read[] = {decode_key(libctx, private.bytes, private.size),
                            decode_key(libctx, public.bytes, public.size)};

        assert_true(EVP_PKEY_get_raw_private_key(read[0], raw.bytes, &raw.size));
        assert_file(private, i ? "011c04220420" : "011b04220420", raw);
        assert_true(EVP_PKEY_get_raw_public_key(read[1], raw.bytes, &raw.size));
        assert_file(public, i ? "011c032100" : "011b032100", raw);
        assert_true(EVP_PKEY_eq(read[0], key) == 1 && EVP_PKEY_eq(read[1], key) == 1);
        assert_int_equal(EVP_PKEY_get_security_bits(key), 122);

        private.bytes[private.size - FOURQ_BYTES - 1]--;
        assert_null(decode_key(libctx, private.bytes, private.size));
        assert_error_says("malformed");
        EVP_PKEY_free(read[0]);
        EVP_PKEY_free(read[1]);
        EVP_PKEY_free(key);
    }
}

static void halves_must_fit_and_match(void **state)
{
    EVP_PKEY *key = generate_key(libctx, "schnorrq"), *other = generate_key(libctx, "schnorrq");
    struct blob private = get_octets(key, "priv"), public = get_octets(other, "pub");

    (void)state;
    assert_null(import_params(libctx, "schnorrq",
                              (OSSL_PARAM[]){OCTETS_PARAM("priv", private),
                                             OCTETS_PARAM("pub", public), OSSL_PARAM_END}));
    assert_error_says("does not belong");
    private.size--;
    assert_null(import_raw(libctx, "schnorrq", "priv", private));
    assert_error_says("32 bytes");
    assert_null(import_params(libctx, "schnorrq", (OSSL_PARAM[]){OSSL_PARAM_END}));
    assert_error_says("neither pub nor priv");
    EVP_PKEY_free(other);
    EVP_PKEY_free(key);
}

static void a_signature_takes_no_other_hash_and_no_context(void **state)
{
    EVP_PKEY *key = generate_key(libctx, "schnorrq");
    struct blob text = {{1, 2, 3}, 3}, plain = sign(libctx, key, "", text, NULL);
    const OSSL_PARAM labelled[] = {OCTETS_PARAM("context-string", text), OSSL_PARAM_END};

    (void)state;
    assert_blob_equal(sign(libctx, key, "SHA-512", text, NULL), plain.bytes, plain.size);
    assert_int_equal(sign(libctx, key, "SHA512-256", text, NULL).size, 0);
    assert_error_says("its own hash");
    assert_int_equal(sign(libctx, key, "", text, labelled).size, 0);
    assert_error_says("no context-string");
    EVP_PKEY_free(key);
}

static void a_message_may_come_in_parts(void **state)
{
    EVP_PKEY *key = generate_key(libctx, "schnorrq");
    EVP_MD_CTX *first = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    const struct blob message = blob_of((const uint8_t *)"in parts", 8),
                      expected = sign(libctx, key, "", message, NULL);
    struct blob made = {.size = sizeof made.bytes};

    (void)state;
    for (size_t start = 0; start < 2; start++) { /* the second forgets what the first was given */
        assert_true(
            EVP_DigestSignInit_ex(first, NULL, NULL, libctx, NULL, start ? NULL : key, NULL));
        assert_true(EVP_DigestSignUpdate(first, "in ", 3) && EVP_DigestSignUpdate(first, NULL, 0));
    }
    assert_true(EVP_MD_CTX_copy_ex(copy, first));
    assert_true(EVP_DigestSignUpdate(first, "vain", 4) && EVP_DigestSignUpdate(copy, "parts", 5));
    assert_true(EVP_DigestSignFinal(copy, made.bytes, &made.size));
    assert_blob_equal(made, expected.bytes, expected.size);

    for (size_t size = 4; size <= 5; size++) {
        assert_true(EVP_MD_CTX_reset(first));
        assert_true(EVP_DigestVerifyInit_ex(first, NULL, NULL, libctx, NULL, key, NULL));
        assert_true(EVP_DigestVerifyUpdate(first, "in ", 3) &&
                    EVP_DigestVerifyUpdate(first, "parts", size));
        assert_int_equal(EVP_DigestVerifyFinal(first, made.bytes, made.size), size == 5);
    }
    assert_error_says("does not match");
    EVP_MD_CTX_free(copy);
    EVP_MD_CTX_free(first);
    EVP_PKEY_free(key);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_known_answers_hold_without_a_table_and_with),
        TEST(the_kem_hashes_the_point_and_the_secret),
        TEST(files_are_as_in_rfc_8410),
        TEST(halves_must_fit_and_match),
        TEST(a_signature_takes_no_other_hash_and_no_context),
        TEST(a_message_may_come_in_parts),
    };

    return run_on_odd_backends(tests, COUNT_OF(tests)) != 0;
}
