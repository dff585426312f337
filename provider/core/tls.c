#include "provider/core/tls.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "provider/core/delegate.h"

static OSSL_PARAM text(const char *key, const char *value)
{
    return OSSL_PARAM_construct_utf8_string(key, (char *)value, 0);
}

static int declare_group(const struct tls_listener *listener, struct tls_entry entry,
                         const char *algorithm)
{
    const OSSL_PARAM params[] = {
        text(OSSL_CAPABILITY_TLS_GROUP_NAME, entry.name),
        text(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, entry.name),
        text(OSSL_CAPABILITY_TLS_GROUP_ALG, algorithm),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_ID, &entry.code_point),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &entry.security_bits),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &entry.min_tls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &entry.max_tls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &entry.min_dtls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &entry.max_dtls),
        OSSL_PARAM_END,
    };

    return listener->callback(params, listener->argument);
}

/* The keys are spelt out because the headers of 3.0 lack them. */
static int declare_sigalg(const struct tls_listener *listener, struct tls_entry entry,
                          const char *oid)
{
    const OSSL_PARAM params[] = {
        text("tls-sigalg-iana-name", entry.name),
        text("tls-sigalg-name", entry.name),
        text("tls-sigalg-oid", oid),
        OSSL_PARAM_uint("tls-sigalg-code-point", &entry.code_point),
        OSSL_PARAM_uint("tls-sigalg-sec-bits", &entry.security_bits),
        OSSL_PARAM_int("tls-min-tls", &entry.min_tls),
        OSSL_PARAM_int("tls-max-tls", &entry.max_tls),
        OSSL_PARAM_int("tls-min-dtls", &entry.min_dtls),
        OSSL_PARAM_int("tls-max-dtls", &entry.max_dtls),
        OSSL_PARAM_END,
    };

    return listener->callback(params, listener->argument);
}

bool tls_declare(const struct tls_listener *listener, const struct algorithm *algorithm,
                 enum tls_use use, struct tls_entry entry)
{
    return use == TLS_GROUP ? declare_group(listener, entry, algorithm->name)
                            : declare_sigalg(listener, entry, algorithm->oid);
}

struct repeater {
    const struct tls_listener *listener;
    const char *algorithm;
    uint64_t repeated;
};

static int repeat_group(const OSSL_PARAM params[], void *context)
{
    struct repeater *repeater = context;
    const char *algorithm;
    unsigned id;

    if (!OSSL_PARAM_get_utf8_string_ptr(
            OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ALG), &algorithm) ||
        !OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ID), &id) ||
        strcmp(algorithm, repeater->algorithm) != 0)
        return 1;
    if (id < 64)
        repeater->repeated |= UINT64_C(1) << id;
    return repeater->listener->callback(params, repeater->listener->argument);
}

bool tls_repeat_groups(const struct tls_listener *listener, struct algorithm *algorithm,
                       uint64_t *repeated)
{
    const struct delegate *delegate = delegate_if_active(algorithm);
    struct repeater repeater = {listener, algorithm->name, 0};
    bool is_heard =
        !delegate || OSSL_PROVIDER_get_capabilities(EVP_KEYMGMT_get0_provider(delegate->anchor),
                                                    "TLS-GROUP", repeat_group, &repeater);

    *repeated = repeater.repeated;
    return is_heard;
}
