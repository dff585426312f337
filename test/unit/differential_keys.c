/* Key management of `EC`, through OpenSSL alone and through us. */
#include <openssl/x509.h>

#include "test/support/ec_specimens.h"

static const char *or_none(const char *text)
{
    return text ? text : "(none)";
}

static int show_exported(const OSSL_PARAM *params, void *unused)
{
    (void)unused;
    show_values(params);
    return 1;
}

/* Every combination of the four parts of a key. */
static int selection_at(unsigned index)
{
    return (int)(index & 7) | (index & 8 ? OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS : 0);
}
#define SELECTIONS 16

static void describe_algorithm(OSSL_LIB_CTX *libctx, const void *subject)
{
    EVP_KEYMGMT *keymgmt = EVP_KEYMGMT_fetch(libctx, "EC", NULL);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(libctx, "EC", NULL);

    (void)subject;
    set_topic("the algorithm");
    show("%s: %s", EVP_KEYMGMT_get0_name(keymgmt), or_none(EVP_KEYMGMT_get0_description(keymgmt)));
    observe(EVP_KEYMGMT_is_a(keymgmt, "1.2.840.10045.2.1"), "names");
    show_names(EVP_KEYMGMT_gettable_params(keymgmt));
    observe(1, "gettable");
    show_names(EVP_KEYMGMT_settable_params(keymgmt));
    observe(1, "settable");
    show_names(EVP_KEYMGMT_gen_settable_params(keymgmt));
    observe(1, "settable for generation");
    EVP_PKEY_fromdata_init(context);
    for (unsigned i = 0; i < SELECTIONS; i++) {
        show_names(EVP_PKEY_fromdata_settable(context, selection_at(i)));
        observe(1, "importable for selection %x", selection_at(i));
    }
    EVP_PKEY_CTX_free(context);
    EVP_KEYMGMT_free(keymgmt);
}

static void test_the_algorithm(void **state)
{
    (void)state;
    compare_with_stock(describe_algorithm, NULL);
}

static int get_params(void *key, OSSL_PARAM *params)
{
    return EVP_PKEY_get_params(key, params);
}

static void observe_every_parameter(EVP_PKEY *key)
{
    static const char *const unlisted[] = {"group-check",  "mandatory-digest", "security-category",
                                           "field-degree", "dhkem-ikm",        "no such thing"};

    for (const OSSL_PARAM *param = EVP_PKEY_gettable_params(key); param->key; param++)
        observe_getting(get_params, key, param->key);
    for (size_t i = 0; i < COUNT_OF(unlisted); i++)
        observe_getting(get_params, key, unlisted[i]);
}

static void observe_sizes(EVP_PKEY *key)
{
    char digest[32] = "";

    show("%s, %s, type %d, bits %d and %d, size %d, signs %d",
         or_none(EVP_PKEY_get0_type_name(key)), or_none(EVP_PKEY_get0_description(key)),
         EVP_PKEY_get_base_id(key), EVP_PKEY_get_bits(key), EVP_PKEY_get_security_bits(key),
         EVP_PKEY_get_size(key), EVP_PKEY_can_sign(key));
    observe(EVP_PKEY_missing_parameters(key), "sizes");
    if (EVP_PKEY_missing_parameters(key))
        return;
    show("%d", EVP_PKEY_get_default_digest_name(key, digest, sizeof digest));
    show("%s, field %d, form %d", digest, EVP_PKEY_get_field_type(key),
         EVP_PKEY_get_ec_point_conv_form(key));
    observe(1, "digest and forms");
}

static void observe_checks(OSSL_LIB_CTX *libctx, EVP_PKEY *key)
{
    static int (*const checks[])(EVP_PKEY_CTX *) = {
        EVP_PKEY_param_check,   EVP_PKEY_param_check_quick,
        EVP_PKEY_public_check,  EVP_PKEY_public_check_quick,
        EVP_PKEY_private_check, EVP_PKEY_pairwise_check,
        EVP_PKEY_check,
    };
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    for (size_t i = 0; i < COUNT_OF(checks); i++)
        observe(checks[i](context), "check %zu", i);
    EVP_PKEY_CTX_free(context);
}

static void observe_copies(EVP_PKEY *key)
{
    EVP_PKEY *parameters = EVP_PKEY_new();

    observe_key(EVP_PKEY_dup(key), "a copy");
    observe(EVP_PKEY_copy_parameters(parameters, key), "copying parameters");
    observe_key(parameters, "copied parameters");
}

static void examine_each_kind(OSSL_LIB_CTX *libctx, const void *specimen)
{
    for (enum ec_kind kind = 0; kind < EC_KINDS; kind++) {
        EVP_PKEY *key = ec_key_of(libctx, specimen, kind);
        size_t size;

        observe_sizes(key);
        observe_checks(libctx, key);
        if (kind != EC_LEGACY) { /* which libcrypto answers for */
            observe_every_parameter(key);
            observe_copies(key);
        }
        for (unsigned i = 0; i < SELECTIONS; i++)
            observe(EVP_PKEY_export(key, selection_at(i), show_exported, NULL), "export %x",
                    selection_at(i));
        observe(EVP_PKEY_get_raw_public_key(key, NULL, &size), "raw public key");
        observe(EVP_PKEY_get_raw_private_key(key, NULL, &size), "raw private key");
        observe_key(key, "the key");
    }
}

static void test_each_kind_of_key(void **state)
{
    (void)state;
    compare_on_some_curves(examine_each_kind, NULL);
}

static void examine_a_pair(OSSL_LIB_CTX *libctx, const void *specimen)
{
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);

    observe_sizes(key);
    observe_every_parameter(key);
    observe_key(key, "the key");
    observe_key(ec_key_of(libctx, specimen, EC_EXPLICIT), "the key");
}

static void test_every_curve(void **state)
{
    (void)state;
    compare_on_every_curve(examine_a_pair, NULL);
}

static void compare_keys(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *keys[EC_KINDS + 3] = {
        [EC_KINDS] = EVP_PKEY_dup(specimen->pair),
        EVP_PKEY_Q_keygen(libctx, NULL, "EC", "secp256k1"),
        EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-224"),
    };

    for (enum ec_kind kind = 0; kind < EC_KINDS; kind++)
        keys[kind] = ec_key_of(libctx, specimen, kind);
    set_topic("%s", specimen->curve);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (size_t j = 0; j < COUNT_OF(keys); j++) {
            observe(EVP_PKEY_eq(keys[i], keys[j]), "kinds %zu and %zu", i, j);
            observe(EVP_PKEY_parameters_eq(keys[i], keys[j]), "parameters of %zu and %zu", i, j);
        }
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        EVP_PKEY_free(keys[i]);
}

static void test_comparing(void **state)
{
    (void)state;
    compare_on_some_curves(compare_keys, NULL);
}

/* A key that has a type and nothing else. `is_made` gives it the provider's own empty key. */
static EVP_PKEY *empty_key(OSSL_LIB_CTX *libctx, bool is_made)
{
    EVP_KEYMGMT *keymgmt = EVP_KEYMGMT_fetch(libctx, "EC", NULL);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(libctx, "EC", NULL);
    EVP_PKEY *key;

    if (is_made) {
        observe(EVP_PKEY_derive_init(context), "starting to derive without a key");
        assert_true(EVP_PKEY_up_ref(key = EVP_PKEY_CTX_get0_pkey(context)));
    } else {
        assert_true(EVP_PKEY_set_type_by_keymgmt(key = EVP_PKEY_new(), keymgmt));
    }
    EVP_PKEY_CTX_free(context);
    EVP_KEYMGMT_free(keymgmt);
    return key;
}

/* Left out is whatever crashes OpenSSL itself; provider_keys.c tries that on ours. */
static void use_empty_keys(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *pair = ec_key_of(libctx, specimen, EC_PAIR);

    for (int is_made = 0; is_made <= 1; is_made++) {
        set_topic("%s, empty key %d", specimen->curve, is_made);

        EVP_PKEY *key = empty_key(libctx, is_made), *made = NULL;
        EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

        observe_sizes(key);
        if (is_made) {
            observe_every_parameter(key);
            observe(EVP_PKEY_param_check(context), "checking parameters");
            observe(EVP_PKEY_private_check(context), "checking the private key");
        } else {
            observe_checks(libctx, key);
        }
        observe(EVP_PKEY_set1_encoded_public_key(key, specimen->point.bytes, specimen->point.size),
                "setting a point");
        observe(EVP_PKEY_set_int_param(key, "include-public", 1), "setting an option");
        observe(EVP_PKEY_export(key, EVP_PKEY_KEYPAIR, show_exported, NULL), "export");
        observe(EVP_PKEY_eq(key, pair), "comparing with a pair");
        observe(EVP_PKEY_parameters_eq(pair, key), "comparing parameters");
        observe(EVP_PKEY_parameters_eq(key, key), "comparing with itself");
        observe(i2d_PUBKEY(key, NULL), "writing");
        observe(EVP_PKEY_keygen_init(context), "starting to generate");
        observe(EVP_PKEY_generate(context, &made), "generating from it");
        if (is_made)
            observe(EVP_PKEY_verify_init(context), "starting to verify");
        EVP_PKEY_free(EVP_PKEY_dup(key));
        observe(EVP_PKEY_copy_parameters(key, pair), "giving it parameters");
        observe(EVP_PKEY_set1_encoded_public_key(key, specimen->point.bytes, specimen->point.size),
                "and then a point");
        EVP_PKEY_CTX_free(context);
        observe_key(key, "the key");
    }
    EVP_PKEY_free(pair);
}

static void test_empty_keys(void **state)
{
    (void)state;
    compare_on_some_curves(use_empty_keys, NULL);
}

int main(void)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_algorithm), cmocka_unit_test(test_each_kind_of_key),
        cmocka_unit_test(test_every_curve),   cmocka_unit_test(test_comparing),
        cmocka_unit_test(test_empty_keys),
    };

    return run_differential(tests, COUNT_OF(tests), EC_SETTINGS) != 0;
}
