/* Loading and unloading: twice, in threads, alone, and from a program with its own libcrypto. */
#include <openssl/provider.h>

#include "provider/provider.h"
#include "test/support/evp.h"

#define THREADS 4

struct loaded {
    OSSL_LIB_CTX *libctx;
    OSSL_PROVIDER *ours, *stock;
};

static struct loaded load(OSSL_provider_init_fn *init)
{
    struct loaded loaded = {.libctx = OSSL_LIB_CTX_new()};

    OSSL_PROVIDER_add_builtin(loaded.libctx, "curvesmith", init);
    loaded.ours = OSSL_PROVIDER_load(loaded.libctx, "curvesmith");
    loaded.stock = OSSL_PROVIDER_load(loaded.libctx, "default");
    return loaded;
}

static void unload(struct loaded loaded)
{
    OSSL_PROVIDER_unload(loaded.stock);
    OSSL_PROVIDER_unload(loaded.ours);
    OSSL_LIB_CTX_free(loaded.libctx);
}

/* Returns its argument if all went well. CMocka's assertions are not for threads. */
static void *load_and_generate(void *argument)
{
    struct loaded loaded = load(curvesmith_provider_init);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(loaded.libctx, "c2p512", NULL);
    EVP_PKEY *key = NULL;
    bool worked = context && EVP_PKEY_keygen_init(context) > 0 &&
                  EVP_PKEY_generate(context, &key) > 0 && ERR_peek_error() == 0;

    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(context);
    unload(loaded);
    return worked ? argument : NULL;
}

/* This runs first, while the OIDs are still to be made. */
static void test_threads_load_into_separate_contexts(void **state)
{
    pthread_t threads[THREADS];
    void *result;

    OSSL_LIB_CTX_free(context_without());
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_and_generate, state), 0);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_ptr_equal(result, state);
    }
}

static void use_fully(OSSL_LIB_CTX *libctx, const char *name)
{
    EVP_PKEY *made = generate_key(libctx, name);
    struct blob pem = encode_key(made, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo");
    EVP_PKEY *key = decode_key(libctx, pem.bytes, pem.size);

    assert_int_equal(
        verify(libctx, made, "SHA256", pem, sign(libctx, key, "SHA256", pem, NULL), NULL), 1);
    assert_int_not_equal(sign(libctx, key, "SHA256", pem, deterministic_nonce).size, 0);
    assert_int_not_equal(derive(libctx, key, made, NULL).size, 0);
    assert_int_equal(ERR_peek_error(), 0);
    EVP_PKEY_free(key);
    EVP_PKEY_free(made);
}

static void test_a_second_load_is_silent_and_independent(void **state)
{
    OSSL_LIB_CTX *first = context_with("backend = portable");
    OSSL_LIB_CTX *second = context_with("curves = oef61m3\ntrace = no");

    (void)state;
    assert_string_equal(caught_stderr(), "");
    assert_int_equal(ERR_peek_error(), 0);
    use_fully(first, "oef61m3");
    assert_string_equal(traced_backend("derive", "oef61m3"), "portable");
    OSSL_LIB_CTX_free(first);
    use_fully(second, "oef61m3");
    assert_string_equal(caught_stderr(), "");
    OSSL_LIB_CTX_free(second);
}

static void test_nothing_happens_in_the_global_context(void **state)
{
    OSSL_LIB_CTX *libctx = context_with("curves = gls254\nreplace_ec = yes\nbackend = portable");

    (void)state;
    assert_null(EVP_MD_fetch(NULL, "SHA512", NULL));
    ERR_clear_error();
    use_fully(libctx, "gls254");
    use_fully(libctx, "EC:secp256k1");
    use_fully(libctx, "EC:P-256");
    OSSL_LIB_CTX_free(libctx);
}

static void test_a_key_outlives_the_unloading(void **state)
{
    struct loaded loaded = load(curvesmith_provider_init);
    EVP_PKEY *key = generate_key(loaded.libctx, "gls254");

    (void)state;
    assert_true(OSSL_PROVIDER_unload(loaded.ours));
    assert_int_equal(get_octets(key, "pub").size, 65);
    EVP_PKEY_free(key);
    loaded.ours = OSSL_PROVIDER_load(loaded.libctx, "curvesmith");
    use_fully(loaded.libctx, "gls254");
    unload(loaded);
}

static void *foreign_malloc(size_t size, const char *file, int line)
{
    return CRYPTO_malloc(size, file, line);
}

/* The core as a program with a private libcrypto shows it: the same functions at other addresses.
 */
static int init_from_foreign_core(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                                  const OSSL_DISPATCH **out, void **provctx)
{
    static OSSL_DISPATCH core[128];

    for (size_t i = 0; in[i].function_id != 0 && i < COUNT_OF(core) - 1; i++) {
        core[i] = in[i];
        if (in[i].function_id == OSSL_FUNC_CRYPTO_MALLOC)
            core[i].function = (void (*)(void))foreign_malloc;
    }
    return curvesmith_provider_init(handle, core, out, provctx);
}

static void test_a_foreign_core_gets_a_child_context(void **state)
{
    struct loaded loaded = load(init_from_foreign_core);
    const struct provider *provider = OSSL_PROVIDER_get0_provider_ctx(loaded.ours);

    (void)state;
    assert_ptr_not_equal(provider->libctx, loaded.libctx);
    use_fully(loaded.libctx, "gls254");
    unload(loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_load_into_separate_contexts),
        cmocka_unit_test(test_a_second_load_is_silent_and_independent),
        cmocka_unit_test(test_nothing_happens_in_the_global_context),
        cmocka_unit_test(test_a_key_outlives_the_unloading),
        cmocka_unit_test(test_a_foreign_core_gets_a_child_context),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
