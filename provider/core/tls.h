/* Telling libssl of groups and signature schemes, which it asks for when it makes a context. */
#ifndef PROVIDER_CORE_TLS_H
#define PROVIDER_CORE_TLS_H

#include <openssl/prov_ssl.h>

#include "provider/core/context.h"

#define TLS_NEVER (-1) /* as a protocol version */
#define TLS_NO_LIMIT 0

struct tls_listener {
    OSSL_CALLBACK *callback;
    void *argument;
};

struct tls_entry {
    const char *name;
    unsigned code_point, security_bits;
    int min_tls, max_tls, min_dtls, max_dtls;
};

bool tls_declare(const struct tls_listener *listener, const struct algorithm *algorithm,
                 enum tls_use use, struct tls_entry entry);

/* Older libssl keeps a group only from the provider whose algorithm it would fetch, so one that
 * stands in for the default provider's repeats that provider's groups, if it is active. Sets a bit
 * of `repeated` for each code point below 64. */
bool tls_repeat_groups(const struct tls_listener *listener, struct algorithm *algorithm,
                       uint64_t *repeated);

#endif
