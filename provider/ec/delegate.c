#include "provider/ec/delegate.h"

#include <strings.h>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "provider/ec/keymgmt.h"
#include "provider/report.h"

static bool ends_with(const char *text, const char *end)
{
    size_t length = strlen(text), end_length = strlen(end);

    return length >= end_length && strcasecmp(text + length - end_length, end) == 0;
}

/* By the first of its names. The default provider's tables are constant. */
static const OSSL_DISPATCH *find(const struct delegate *delegate, int operation, const char *name,
                                 const char *properties_end)
{
    int no_cache;
    const OSSL_ALGORITHM *next = OSSL_PROVIDER_query_operation(
        EVP_KEYMGMT_get0_provider(delegate->anchor), operation, &no_cache);

    for (size_t length = strlen(name); next && next->algorithm_names; next++)
        if (strcspn(next->algorithm_names, ":") == length &&
            strncmp(next->algorithm_names, name, length) == 0 &&
            ends_with(next->property_definition, properties_end))
            return next->implementation;
    return NULL;
}

void delegate_free(struct delegate *delegate)
{
    if (delegate)
        EVP_KEYMGMT_free(delegate->anchor);
    OPENSSL_free(delegate);
}

static bool open_delegate(struct delegate *delegate, OSSL_LIB_CTX *libctx)
{
    delegate->anchor = EVP_KEYMGMT_fetch(libctx, "EC", "provider=default,-fips");
    if (!delegate->anchor)
        return false;
    delegate->provctx =
        OSSL_PROVIDER_get0_provider_ctx(EVP_KEYMGMT_get0_provider(delegate->anchor));
    delegate->keymgmt = find(delegate, OSSL_OP_KEYMGMT, "EC", "");
    delegate->exchange = find(delegate, OSSL_OP_KEYEXCH, "ECDH", "");
    delegate->signature = find(delegate, OSSL_OP_SIGNATURE, "ECDSA", "");
    return delegate->keymgmt && delegate->exchange && delegate->signature;
}

const struct delegate *delegate_get(struct provider *provider)
{
    struct delegate *kept = atomic_load_explicit(&provider->delegate, memory_order_acquire);

    if (kept)
        return kept;
    struct delegate *made = OPENSSL_zalloc(sizeof *made);
    if (!made || !open_delegate(made, provider->libctx))
        FAIL(provider, PROV_R_NOT_SUPPORTED,
             "this curve needs the default provider: activate it in the configuration");
    else if (atomic_compare_exchange_strong(&provider->delegate, &kept, made))
        return made;
    delegate_free(made);
    return kept;
}

void *delegate_new_key(struct provider *provider)
{
    const struct delegate *delegate = delegate_get(provider);

    return delegate ? LOOK_UP(delegate->keymgmt, KEYMGMT_NEW, keymgmt_new)(delegate->provctx)
                    : NULL;
}

struct transfer {
    const struct key *source;
    void *copy;
    int selection;
};

static int import_into_copy(const OSSL_PARAM params[], void *context)
{
    const struct transfer *transfer = context;

    return DELEGATED(transfer->source, KEYMGMT_IMPORT, keymgmt_import)(transfer->copy,
                                                                       transfer->selection, params);
}

void *delegate_copy(const struct key *key, int selection)
{
    struct transfer transfer = {key, delegate_new_key(key->provider), selection};

    if (!transfer.copy || ec_export((void *)key, selection, import_into_copy, &transfer))
        return transfer.copy;
    DELEGATED(key, KEYMGMT_FREE, keymgmt_free)(transfer.copy);
    return NULL;
}

static bool set_cipher(const OSSL_DISPATCH *functions, void *context, const EVP_CIPHER *cipher)
{
    OSSL_FUNC_encoder_set_ctx_params_fn *set =
        LOOK_UP(functions, ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params);

    if (!cipher || !set) /* which the encoders of text and points lack */
        return true;

    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_ENCODER_PARAM_CIPHER,
                                         (char *)EVP_CIPHER_get0_name(cipher), 0),
        OSSL_PARAM_END,
    };
    return set(context, params);
}

int delegate_encode(struct provider *provider, void *keydata,
                    const struct delegated_encoding *request)
{
    const struct delegate *delegate = provider->delegate;
    const OSSL_DISPATCH *functions = find(delegate, OSSL_OP_ENCODER, "EC", request->properties);

    if (!functions)
        return FAIL(provider, PROV_R_NOT_SUPPORTED, "the default provider has no such encoder");
    void *context = LOOK_UP(functions, ENCODER_NEWCTX, encoder_newctx)(delegate->provctx);
    if (!context)
        return 0;
    int written = set_cipher(functions, context, request->cipher) &&
                  LOOK_UP(functions, ENCODER_ENCODE,
                          encoder_encode)(context, request->out, keydata, NULL, request->selection,
                                          request->ask, request->ask_argument);
    LOOK_UP(functions, ENCODER_FREECTX, encoder_freectx)(context);
    return written;
}

bool delegate_list_groups(struct provider *provider, OSSL_CALLBACK *callback, void *argument)
{
    ERR_set_mark();
    const struct delegate *delegate = delegate_get(provider);
    ERR_pop_to_mark();
    return !delegate || OSSL_PROVIDER_get_capabilities(EVP_KEYMGMT_get0_provider(delegate->anchor),
                                                       "TLS-GROUP", callback, argument);
}

void delegate_trace(struct provider *provider, void *keydata, const char *operation)
{
    char curve[64] = "explicit";
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, curve, sizeof curve - 1),
        OSSL_PARAM_END,
    };

    LOOK_UP(provider->delegate->keymgmt, KEYMGMT_GET_PARAMS, keymgmt_get_params)(keydata, params);
    report_operation(operation, curve, "default");
}
