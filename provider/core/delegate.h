/* The default provider's `EC`, for what we do not compute. We call its dispatch tables as OpenSSL's
 * core would, which costs one call and cannot be routed back to us by a property query. */
#ifndef PROVIDER_CORE_DELEGATE_H
#define PROVIDER_CORE_DELEGATE_H

#include "provider/core/key.h"

struct delegate {
    EVP_KEYMGMT *anchor; /* keeps that provider loaded */
    void *provctx;
    const OSSL_DISPATCH *keymgmt, *exchange, *signature;
};

/* Found at first use. NULL if the default provider is not active; the first gives an error then. */
const struct delegate *delegate_get(struct provider *provider);
const struct delegate *delegate_if_active(struct provider *provider);
void delegate_close(struct provider *provider);

/* A key management function of the default provider, once it has made a key. */
#define DELEGATED(key, ID, type) LOOK_UP((key)->provider->delegate->keymgmt, ID, type)

/* Frees a key of the default provider, or nothing for NULL. */
void delegate_free(struct provider *provider, void *keydata);

/* All from here to delegate_appeal() return a new key of the default provider, or NULL. */
void *delegate_import(struct provider *provider, int selection, const OSSL_PARAM params[]);
void *delegate_duplicate(const struct key *key, int selection);
void *delegate_run_generator(const struct delegate *delegate, void *generator);

/* A key pair on a standard curve, or only its parameters. */
void *delegate_generate(struct domain *domain, bool is_pair);

/* With the selected parts of a key that we hold. */
void *delegate_copy(const struct key *key, int selection);

/* Ends an attempt of ours on a key, which began with ERR_set_mark(). If it failed and the default
 * provider can hold the key, this drops our errors and returns a copy. Repeating the call on that
 * gives OpenSSL's own verdict and reasons, in every version. */
void *delegate_appeal(const struct key *key, bool has_succeeded);

struct delegated_encoding {
    const char *properties; /* how the encoder's properties end */
    const EVP_CIPHER *cipher;
    OSSL_CORE_BIO *out;
    int selection;
    OSSL_PASSPHRASE_CALLBACK *ask;
    void *ask_argument;
};

int delegate_encode(struct provider *provider, void *keydata,
                    const struct delegated_encoding *request);

/* Its TLS-GROUP capabilities. Without that provider there are none, which is no error. */
bool delegate_list_groups(struct provider *provider, OSSL_CALLBACK *callback, void *argument);

/* The group that OpenSSL takes its key to be on. It is less strict about numbers than we are. */
struct domain *delegate_find_group(struct provider *provider, void *keydata);

void delegate_trace(struct provider *provider, void *keydata, const char *operation);

#endif
