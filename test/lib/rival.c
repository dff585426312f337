/* A provider that offers key management for KEY_TYPE, for `doctor` to find. It holds no keys. */
#include <openssl/core_dispatch.h>

#ifndef KEY_TYPE
#define KEY_TYPE "EC"
#define PROPERTIES "provider=rival"
#endif

static void *new_key(void *provctx)
{
    return provctx;
}

static void free_key(void *key)
{
    (void)key;
}

static int has(const void *key, int selection)
{
    return key && selection == 0;
}

static const OSSL_ALGORITHM *query(void *provctx, int operation, int *no_cache)
{
    static const OSSL_DISPATCH functions[] = {{OSSL_FUNC_KEYMGMT_NEW, (void (*)(void))new_key},
                                              {OSSL_FUNC_KEYMGMT_FREE, (void (*)(void))free_key},
                                              {OSSL_FUNC_KEYMGMT_HAS, (void (*)(void))has},
                                              {0, NULL}};
    static const OSSL_ALGORITHM keymgmt[] = {{KEY_TYPE, PROPERTIES, functions, NULL}, {0}};

    (void)provctx;
    *no_cache = 0;
    return operation == OSSL_OP_KEYMGMT ? keymgmt : NULL;
}

int OSSL_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                       const OSSL_DISPATCH **out, void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (void (*)(void))query}, {0, NULL}};

    (void)handle;
    (void)in;
    *out = functions;
    *provctx = NULL;
    return 1;
}
