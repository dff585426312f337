/* Where OpenSSL's algorithms changed between releases. Ours follow the one that runs. */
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

/* EdDSA takes `instance` and `context-string`. */
static inline bool openssl_has_eddsa_instances(void)
{
    return is_openssl_from(3, 2, 0);
}

/* It has EVP_PKEY_sign_message_init(), and a name for each instance of EdDSA. */
static inline bool openssl_signs_messages(void)
{
    return is_openssl_from(3, 4, 0);
}

/* Setting an instance of the other curve succeeds, and does nothing. */
static inline bool openssl_ignores_foreign_instances(void)
{
    return is_openssl_from(3, 4, 0);
}

/* So even an operation without parameters can be asked for them. */
static inline bool openssl_has_fips_indicators(void)
{
    return is_openssl_from(3, 4, 0);
}

/* It refuses digests of extendable output, or of none. */
static inline bool openssl_wants_plain_digests(void)
{
    return is_openssl_from(3, 4, 0);
}

/* libssl keeps a group that one provider declares, though another has its algorithm. */
static inline bool openssl_shares_tls_groups(void)
{
    return is_openssl_from(3, 5, 0);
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
