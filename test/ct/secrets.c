/* The constant-time test: "ct_secrets BACKEND", under valgrind or built with MemorySanitizer.
 *
 * Private keys and the provider's randomness count as uninitialised memory, so the checker reports
 * any branch or address that depends on them, from the provider's entry points down. A further
 * argument, "leak", plants such a branch, which the checker must then report. */
#include <stdio.h>

#include <openssl/provider.h>

#include "provider/provider.h"
#include "test/support/evp.h"
#include "test/support/samples.h"

static enum backend backend;
static bool plant_leak;

/* valgrind runs ADX but hides it from CPUID, so the caller vouches for the backend. */
bool cpu_supports(enum backend wanted)
{
    return wanted == backend || wanted == backend_below(backend) || wanted == BACKEND_PORTABLE;
}

/* So that no binary curve goes to OpenSSL. */
bool cpu_has_pclmul(void)
{
    return false;
}

/* Whether the checker followed the key all the way to the shared secret. MemorySanitizer takes the
 * high word of an integer product for public, and so can lose it in the final inversion of a field
 * of odd order. That code is not AVX-512, and valgrind checks it. */
static bool was_followed(const struct blob *secret, const struct sample *sample)
{
#ifdef CT_CHECK_MSAN
    enum family family = group_curve(sample->group)->family;

    return family == FAMILY_PRIME || family == FAMILY_OEF ||
           __msan_test_shadow(secret->bytes, secret->size) >= 0;
#else
    uint8_t unknown_bits = 0;

    (void)sample;

    return VALGRIND_GET_VBITS(&secret->bytes[secret->size - 1], &unknown_bits, 1) == 1 &&
           unknown_bits != 0;
#endif
}

static void assert_ran(const char *operation, const struct sample *sample)
{
    assert_string_equal(traced_backend(operation, group_curve(sample->group)->name),
                        backend_name(backend));
}

NEVER_INLINE void check_derive(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer,
                               int cofactor_mode, const struct sample *sample)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &cofactor_mode), OSSL_PARAM_END};
    struct blob secret = derive(libctx, key, peer, params);

    assert_ran("derive", sample);
    assert_int_equal(secret.size, group_sizes(sample->group)->element_bytes);
    assert_true(was_followed(&secret, sample));
    if (plant_leak && secret.bytes[secret.size - 1] % secret.size == 0)
        puts("a branch, and a division");
}

static void check_curve_operations(OSSL_LIB_CTX *libctx, EVP_PKEY *key, const struct sample *sample)
{
    struct blob message = blob_of("message", 7), ciphertext;

    assert_int_not_equal(sign(libctx, key, "SHA256", message, NULL).size, 0);
    assert_ran("sign", sample);
    assert_int_not_equal(sign(libctx, key, "SHA256", message, deterministic_nonce).size, 0);
    if (EVP_PKEY_is_a(key, "EC")) {
        check_derive(libctx, key, key, 1, sample);
        return;
    }
    assert_int_not_equal(encapsulate(libctx, key, &ciphertext).size, 0);
    assert_int_not_equal(decapsulate(libctx, key, ciphertext).size, 0);
    assert_ran("decapsulate", sample);
}

static EVP_PKEY *import_secret(OSSL_LIB_CTX *libctx, const struct sample *sample)
{
    struct number scalar = random_number(group_sizes(sample->group)->order_bits - 1);

    ct_classify(&scalar, sizeof scalar);
    return import_key(libctx, sample->name,
                      (OSSL_PARAM)OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, &scalar, sizeof scalar));
}

static void build_table_among(struct domain *domains, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        struct group *group = strcmp(domains[i].name, name) == 0 ? domain_group(&domains[i]) : NULL;

        while (group && group->table_bytes > 0 && !group_table(group))
            continue;
    }
}

/* Earning it by real operations would take most of the test's time. */
static void build_table(OSSL_LIB_CTX *libctx, const char *name)
{
    OSSL_PROVIDER *loaded = OSSL_PROVIDER_load(libctx, "curvesmith");
    struct provider *provider = OSSL_PROVIDER_get0_provider_ctx(loaded);

    build_table_among(provider->types, provider->type_count, name);
    build_table_among(provider->ec_groups, provider->ec_group_count, name);
    OSSL_PROVIDER_unload(loaded);
}

static void check_sample(const struct sample *sample)
{
    const char *name = group_curve(sample->group)->name;
    bool is_ec = strcmp(sample->name, name) != 0;
    OSSL_LIB_CTX *libctx =
        context_with("backend = %s\ncurves = %s\nreplace_ec = %s\n%s%s\n", backend_name(backend),
                     is_ec || sample->path ? "none" : name, is_ec ? "yes" : "no",
                     sample->path ? "curve_files = " : "", sample->path ? sample->path : "");
    EVP_PKEY *imported = import_secret(libctx, sample);

    print_message("%s\n", sample->name);
    assert_non_null(imported);
    EVP_PKEY *generated = generate_key(libctx, sample->name);
    assert_ran("keygen", sample);
    build_table(libctx, name);
    check_derive(libctx, imported, generated, 0, sample);
    if (group_curve(sample->group)->family != FAMILY_MODP)
        check_curve_operations(libctx, generated, sample);
    EVP_PKEY_free(imported);
    EVP_PKEY_free(generated);
    OSSL_LIB_CTX_free(libctx);
    if (plant_leak)
        skip(); /* one is enough */
}

static void no_secret_reaches_a_branch_or_an_address(void **state)
{
    (void)state;
    for_each_sample(backend, check_sample);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_secret_reaches_a_branch_or_an_address)};

    while (argc > 1 && backend < BACKEND_CLASSIC && strcmp(argv[1], backend_name(backend)) != 0)
        backend++;
    if (argc < 2 || backend == BACKEND_CLASSIC) {
        fputs("usage: ct_secrets BACKEND [leak]\n", stderr);
        return 2;
    }
    plant_leak = argc > 2;
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
