/* Loading and unloading. Loading reads the settings, and computes and fetches nothing. */
#include "provider/core/context.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include "provider/algorithms.h"
#include "provider/core/delegate.h"
#include "provider/core/report.h"
#include "provider/core/settings.h"
#include "provider/ec/groups.h"
#include "provider/ec/methods.h"

const EVP_MD *provider_hash(struct provider *provider, enum hash hash)
{
    static const char *const names[] = {[HASH_SHA256] = "SHA2-256", [HASH_SHA512] = "SHA2-512"};
    EVP_MD *kept = atomic_load_explicit(&provider->hashes[hash], memory_order_acquire);

    if (kept)
        return kept;
    EVP_MD *fetched = EVP_MD_fetch(provider->libctx, names[hash], NULL);
    if (!fetched) {
        FAIL(provider, PROV_R_INVALID_DIGEST, "%s is missing: is the default provider active?",
             names[hash]);
        return NULL;
    }
    if (atomic_compare_exchange_strong(&provider->hashes[hash], &kept, fetched))
        return fetched;
    EVP_MD_free(fetched);
    return kept;
}

bool provider_random(struct provider *provider, uint8_t *bytes, size_t size)
{
    if (RAND_priv_bytes_ex(provider->libctx, bytes, size, 0) <= 0)
        return FAIL(provider, PROV_R_GENERATE_ERROR, "the random generator failed");
    ct_classify(bytes, size);
    return true;
}

/* The caller's own library context has the caller's random generator, and outlives its threads. It
 * is out of reach only in a program with a private copy of libcrypto, where a child mirrors it. */
static bool open_library_contexts(struct provider *provider)
{
    if (LOOK_UP(provider->core, CRYPTO_MALLOC, CRYPTO_malloc) == CRYPTO_malloc) {
        provider->own_libctx = OSSL_LIB_CTX_new_from_dispatch(provider->handle, provider->core);
        provider->libctx = (OSSL_LIB_CTX *)LOOK_UP(provider->core, CORE_GET_LIBCTX,
                                                   core_get_libctx)(provider->handle);
    } else {
        provider->own_libctx = OSSL_LIB_CTX_new_child(provider->handle, provider->core);
        provider->libctx = provider->own_libctx;
    }
    return provider->own_libctx != NULL;
}

static void teardown(void *context)
{
    struct provider *provider = context;

    methods_stop_watching(provider);
    delegate_close(provider);
    for (size_t i = 0; i < HASH_COUNT; i++)
        EVP_MD_free(provider->hashes[i]);
    ec_groups_free(provider);
    for (size_t i = 0; i < provider->type_count; i++)
        domain_clear(&provider->types[i]);
    OPENSSL_free(provider->algorithms);
    OSSL_LIB_CTX_free(provider->own_libctx);
    pthread_mutex_destroy(&provider->lock);
    OPENSSL_free(provider);
}

static const OSSL_DISPATCH provider_functions[] = {
    DISPATCH(PROVIDER_TEARDOWN, provider_teardown, teardown),
    DISPATCH(PROVIDER_GETTABLE_PARAMS, provider_gettable_params, status_gettable_params),
    DISPATCH(PROVIDER_GET_PARAMS, provider_get_params, status_get_params),
    DISPATCH(PROVIDER_QUERY_OPERATION, provider_query_operation, algorithms_query),
    DISPATCH(PROVIDER_GET_CAPABILITIES, provider_get_capabilities, capabilities_get),
    DISPATCH_END,
};

static void describe_build(struct provider *provider)
{
    char warning[80] = "";

    if (provider->choice.backend == BACKEND_CLASSIC)
        snprintf(warning, sizeof warning, " (leaks timing: not for real keys), method %s",
                 classic_method_names[provider->choice.classic_method]);
    snprintf(provider->build_info, sizeof provider->build_info, "%s, backend %s%s",
             CURVESMITH_VERSION, backend_name(provider->choice.backend), warning);
}

int curvesmith_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                             const OSSL_DISPATCH **out, void **provctx)
{
    struct provider *provider = OPENSSL_zalloc(sizeof *provider);

    if (!provider)
        return 0;
    provider->handle = handle;
    provider->core = in;
    pthread_mutex_init(&provider->lock, NULL);

    ERR_set_mark();
    bool loaded =
        open_library_contexts(provider) && settings_apply(provider) &&
        (!provider->replace_ec || (ec_groups_make(provider) && methods_watch(provider))) &&
        algorithms_make(provider);
    ERR_pop_to_mark();
    if (!loaded) {
        teardown(provider);
        return 0;
    }
    describe_build(provider);
    *provctx = provider;
    *out = provider_functions;
    return 1;
}
