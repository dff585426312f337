/* The default provider's `EC`, for what we do not compute. We call its dispatch tables as OpenSSL's
 * core would, which costs one call and cannot be routed back to us by a property query. */
#ifndef PROVIDER_EC_DELEGATE_H
#define PROVIDER_EC_DELEGATE_H

#include "provider/key.h"

struct delegate {
    EVP_KEYMGMT *anchor; /* keeps that provider loaded */
    void *provctx;
    const OSSL_DISPATCH *keymgmt, *exchange, *signature;
};

/* Found at first use. NULL, with an error, if the default provider is not active. */
const struct delegate *delegate_get(struct provider *provider);
void delegate_free(struct delegate *delegate);

/* A key management function of the default provider, once it has made a key. */
#define DELEGATED(key, ID, type) LOOK_UP((key)->provider->delegate->keymgmt, ID, type)

/* An empty key of the default provider. */
void *delegate_new_key(struct provider *provider);

/* A key of the default provider with the selected parts of one of ours. */
void *delegate_copy(const struct key *key, int selection);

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

void delegate_trace(struct provider *provider, void *keydata, const char *operation);

#endif
