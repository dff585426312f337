/* Under `replace_ecx`, a key that another provider holds stays with that provider. */
#include <openssl/provider.h>

#include "provider/core/dispatch.h"
#include "test/support/ecx_specimens.h"

/* A token: a provider whose keys are a public half, and that exports nothing more. Its exchange and
 * its signature give back that half, which neither OpenSSL's nor ours would. */
static void *token_new(ossl_unused void *provctx)
{
    return OPENSSL_zalloc(sizeof(struct blob));
}

static void *token_new_signer(void *provctx, ossl_unused const char *query)
{
    return token_new(provctx);
}

static void token_free(void *object)
{
    OPENSSL_free(object);
}

static int token_succeeds(ossl_unused void *context, ossl_unused void *peer)
{
    return 1;
}

static int token_has(ossl_unused const void *key, ossl_unused int selection)
{
    return 1;
}

static int token_import(void *key, ossl_unused int selection, const OSSL_PARAM params[])
{
    *(struct blob *)key = blob_of(params->data, params->data_size);
    return 1;
}

static int token_export(void *key, int selection, OSSL_CALLBACK *callback, void *argument)
{
    const OSSL_PARAM params[] = {OCTETS_PARAM("pub", *(struct blob *)key), OSSL_PARAM_END};

    return !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && callback(params, argument);
}

static const OSSL_PARAM *token_types(ossl_unused int selection)
{
    return NULL;
}

static int token_init(void *context, void *key, ossl_unused const OSSL_PARAM params[])
{
    *(struct blob *)context = *(struct blob *)key;
    return 1;
}

static int token_sign_init(void *context, ossl_unused const char *digest, void *key,
                           const OSSL_PARAM params[])
{
    return token_init(context, key, params);
}

static int token_derive(void *context, unsigned char *out, size_t *size, ossl_unused size_t room)
{
    const struct blob *half = context;

    memcpy(out, half->bytes, *size = half->size);
    return 1;
}

static int token_sign(void *context, unsigned char *out, size_t *size, size_t room,
                      ossl_unused const unsigned char *message, ossl_unused size_t message_size)
{
    return token_derive(context, out, size, room);
}

static const OSSL_ALGORITHM *token_query(ossl_unused void *provctx, int operation, int *no_cache)
{
    static const OSSL_DISPATCH keymgmt[] = {
        DISPATCH(KEYMGMT_NEW, keymgmt_new, token_new),
        DISPATCH(KEYMGMT_FREE, keymgmt_free, token_free),
        DISPATCH(KEYMGMT_HAS, keymgmt_has, token_has),
        DISPATCH(KEYMGMT_IMPORT, keymgmt_import, token_import),
        DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, token_types),
        DISPATCH(KEYMGMT_EXPORT, keymgmt_export, token_export),
        DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, token_types),
        DISPATCH_END,
    };
    static const OSSL_DISPATCH exchange[] = {
        DISPATCH(KEYEXCH_NEWCTX, keyexch_newctx, token_new),
        DISPATCH(KEYEXCH_FREECTX, keyexch_freectx, token_free),
        DISPATCH(KEYEXCH_INIT, keyexch_init, token_init),
        DISPATCH(KEYEXCH_SET_PEER, keyexch_set_peer, token_succeeds),
        DISPATCH(KEYEXCH_DERIVE, keyexch_derive, token_derive),
        DISPATCH_END,
    };
    static const OSSL_DISPATCH signature[] = {
        DISPATCH(SIGNATURE_NEWCTX, signature_newctx, token_new_signer),
        DISPATCH(SIGNATURE_FREECTX, signature_freectx, token_free),
        DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, token_sign_init),
        DISPATCH(SIGNATURE_DIGEST_SIGN, signature_digest_sign, token_sign),
        DISPATCH_END,
    };
    static const OSSL_ALGORITHM lists[][3] = {
        [OSSL_OP_KEYMGMT] = {{"X25519", "provider=token", keymgmt, NULL},
                             {"ED25519", "provider=token", keymgmt, NULL}},
        [OSSL_OP_KEYEXCH] = {{"X25519", "provider=token", exchange, NULL}},
        [OSSL_OP_SIGNATURE] = {{"ED25519", "provider=token", signature, NULL}},
    };

    *no_cache = 0;
    return (size_t)operation < COUNT_OF(lists) ? lists[operation] : NULL;
}

static int token_load(ossl_unused const OSSL_CORE_HANDLE *handle,
                      ossl_unused const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                      void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        DISPATCH(PROVIDER_QUERY_OPERATION, provider_query_operation, token_query), DISPATCH_END};

    *out = functions;
    *provctx = NULL;
    return 1;
}

static void test_a_token_keeps_its_keys(ossl_unused void **state)
{
    OSSL_LIB_CTX *shared = context_with(ECX_SETTINGS);

    assert_true(OSSL_PROVIDER_add_builtin(shared, "token", token_load));
    OSSL_PROVIDER *token = OSSL_PROVIDER_load(shared, "token");
    for (int signs = 0; signs <= 1; signs++) {
        const char *type = signs ? "ED25519" : "X25519";
        EVP_PKEY *ours = generate_key(shared, type);
        struct blob half = get_octets(ours, "pub");
        EVP_PKEY *held =
            EVP_PKEY_new_raw_public_key_ex(shared, type, "provider=token", half.bytes, half.size);

        assert_ptr_equal(EVP_PKEY_get0_provider(held), token);
        assert_blob_equal(signs ? sign(shared, held, "", half, NULL)
                                : derive(shared, held, ours, NULL),
                          half.bytes, half.size);
        assert_string_equal(caught_stderr(), "");
        assert_int_equal(EVP_PKEY_eq(held, ours), 1);
        EVP_PKEY_free(ours);
        EVP_PKEY_free(held);
    }
    OSSL_PROVIDER_unload(token);
    OSSL_LIB_CTX_free(shared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_a_token_keeps_its_keys)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
