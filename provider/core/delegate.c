#include "provider/core/delegate.h"

#include <strings.h>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "provider/core/report.h"
#include "provider/ec/answers.h"
#include "provider/ec/groups.h"
#include "provider/ec/methods.h"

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

static void free_delegate(struct delegate *delegate)
{
    if (delegate)
        EVP_KEYMGMT_free(delegate->anchor);
    OPENSSL_free(delegate);
}

static void free_generator(const struct delegate *delegate, void *generator)
{
    if (generator)
        LOOK_UP(delegate->keymgmt, KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup)(generator);
}

void delegate_close(struct provider *provider)
{
    for (size_t i = 0; i < provider->ec_group_count; i++)
        for (int is_pair = 0; is_pair <= 1; is_pair++)
            free_generator(provider->delegate, provider->ec_groups[i].spare_generators[is_pair]);
    free_delegate(provider->delegate);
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
    free_delegate(made);
    return kept;
}

const struct delegate *delegate_if_active(struct provider *provider)
{
    const struct delegate *delegate =
        atomic_load_explicit(&provider->delegate, memory_order_acquire);

    if (!delegate) {
        ERR_set_mark();
        delegate = delegate_get(provider);
        ERR_pop_to_mark();
    }
    return delegate;
}

static void *new_key(struct provider *provider)
{
    const struct delegate *delegate = delegate_get(provider);

    if (!delegate)
        return NULL;
    methods_ignore_new_keys(true);
    void *made = LOOK_UP(delegate->keymgmt, KEYMGMT_NEW, keymgmt_new)(delegate->provctx);
    methods_ignore_new_keys(false);
    return made;
}

void *delegate_duplicate(const struct key *key, int selection)
{
    methods_ignore_new_keys(true);
    void *made = DELEGATED(key, KEYMGMT_DUP, keymgmt_dup)(key->delegate, selection);
    methods_ignore_new_keys(false);
    return made;
}

void *delegate_run_generator(const struct delegate *delegate, void *generator)
{
    methods_ignore_new_keys(true);
    void *made = LOOK_UP(delegate->keymgmt, KEYMGMT_GEN, keymgmt_gen)(generator, NULL, NULL);
    methods_ignore_new_keys(false);
    return made;
}

void delegate_free(struct provider *provider, void *keydata)
{
    if (keydata)
        LOOK_UP(provider->delegate->keymgmt, KEYMGMT_FREE, keymgmt_free)(keydata);
}

void *delegate_import(struct provider *provider, int selection, const OSSL_PARAM params[])
{
    void *made = new_key(provider);

    if (!made)
        return NULL;

    const OSSL_DISPATCH *functions = provider->delegate->keymgmt;
    if (LOOK_UP(functions, KEYMGMT_IMPORT, keymgmt_import)(made, selection, params))
        return made;
    delegate_free(provider, made);
    return NULL;
}

/* OpenSSL sets a curve up anew for each key, which takes as long as generating one on P-256. A
 * generator keeps its curve, so we keep a spare one, and a thread takes it while it needs it. */
void *delegate_generate(struct domain *domain, bool is_pair)
{
    const struct delegate *delegate = delegate_get(domain->provider);

    if (!delegate)
        return NULL;

    void *generator = atomic_exchange(&domain->spare_generators[is_pair], NULL);
    if (!generator) {
        const OSSL_PARAM params[] = {
            OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)domain->name, 0),
            OSSL_PARAM_END,
        };

        generator = LOOK_UP(delegate->keymgmt, KEYMGMT_GEN_INIT, keymgmt_gen_init)(
            delegate->provctx,
            is_pair ? OSSL_KEYMGMT_SELECT_KEYPAIR : OSSL_KEYMGMT_SELECT_ALL_PARAMETERS, params);
    }
    if (!generator)
        return NULL;

    void *made = delegate_run_generator(delegate, generator);
    free_generator(delegate, atomic_exchange(&domain->spare_generators[is_pair], generator));
    return made;
}

struct transfer {
    struct provider *provider;
    int selection;
    void *copy;
};

static int import_copy(const OSSL_PARAM params[], void *context)
{
    struct transfer *transfer = context;

    transfer->copy = delegate_import(transfer->provider, transfer->selection, params);
    return transfer->copy != NULL;
}

/* An export loses the seed, and the point's form if the generator has another. */
static bool complete_copy(const struct key *key, void *copy, int selection)
{
    uint8_t point[ELEMENT_BYTES_MAX];
    OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_SEED, (void *)key->options.seed,
                                key->options.seed_size),
        OSSL_PARAM_END,
        OSSL_PARAM_END,
    };

    if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY && key->has_public &&
        key->options.form != key->options.generator_form)
        params[1] = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, point,
                                                      key_encode_public(key, point));
    return DELEGATED(key, KEYMGMT_SET_PARAMS, keymgmt_set_params)(copy, params);
}

void *delegate_copy(const struct key *key, int selection)
{
    struct transfer transfer = {key->provider, selection, NULL};

    if (!key->domain)
        return new_key(key->provider);
    if (!ec_params_export(key, selection, import_copy, &transfer) ||
        complete_copy(key, transfer.copy, selection))
        return transfer.copy;
    delegate_free(key->provider, transfer.copy);
    return NULL;
}

void *delegate_appeal(const struct key *key, bool has_succeeded)
{
    if (has_succeeded || (key->domain && !ec_group_is_openssls(key->domain)) ||
        !delegate_if_active(key->provider)) {
        ERR_clear_last_mark();
        return NULL;
    }
    ERR_pop_to_mark();
    return delegate_copy(key, OSSL_KEYMGMT_SELECT_ALL);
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
    const struct delegate *delegate = delegate_if_active(provider);

    return !delegate || OSSL_PROVIDER_get_capabilities(EVP_KEYMGMT_get0_provider(delegate->anchor),
                                                       "TLS-GROUP", callback, argument);
}

/* Leaves `name` alone if the curve has none. */
static void get_name(struct provider *provider, void *keydata, char name[CURVE_OID_SIZE])
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, CURVE_OID_SIZE - 1),
        OSSL_PARAM_END,
    };

    ERR_set_mark();
    LOOK_UP(provider->delegate->keymgmt, KEYMGMT_GET_PARAMS, keymgmt_get_params)(keydata, params);
    ERR_pop_to_mark();
}

struct domain *delegate_find_group(struct provider *provider, void *keydata)
{
    char name[CURVE_OID_SIZE] = "";

    get_name(provider, keydata, name);
    return ec_group_by_name(provider, name);
}

void delegate_trace(struct provider *provider, void *keydata, const char *operation)
{
    char name[CURVE_OID_SIZE] = "explicit";

    get_name(provider, keydata, name);
    report_operation(operation, name, "default");
}
