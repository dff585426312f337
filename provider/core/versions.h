/* Where OpenSSL's own `EC` changed from one release to the next. Ours follows the one that runs. */
#ifndef PROVIDER_CORE_VERSIONS_H
#define PROVIDER_CORE_VERSIONS_H

#include <stdbool.h>

#include <openssl/crypto.h>

static inline bool is_openssl_from(unsigned long major, unsigned long minor, unsigned long patch)
{
    return OpenSSL_version_num() >= (major << 28 | minor << 20 | patch << 4);
}

static inline bool openssl_has_rfc6979(void)
{
    return is_openssl_from(3, 2, 0);
}

/* It refuses digests of extendable output, or of none. */
static inline bool openssl_wants_plain_digests(void)
{
    return is_openssl_from(3, 4, 0);
}

static inline bool openssl_has_security_category(void)
{
    return is_openssl_from(3, 6, 0);
}

static inline bool openssl_has_field_degree(void)
{
    return is_openssl_from(4, 0, 0);
}

/* It passes an EC_KEY with its own method to a provider, instead of running the method itself. */
static inline bool openssl_exports_methods(void)
{
    return is_openssl_from(4, 0, 0);
}

#endif
