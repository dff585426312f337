/* The groups and signature schemes that libssl learns of when it makes a context. */
#include <strings.h>

#include <openssl/prov_ssl.h>

#include "provider/core/delegate.h"
#include "provider/ec/groups.h"

#define NEVER (-1) /* as a protocol version */
#define NO_LIMIT 0

struct listener {
    OSSL_CALLBACK *callback;
    void *argument;
    uint64_t groups_heard; /* a bit for each code point below 64 */
};

struct tls_entry {
    const char *name;
    unsigned code_point, security_bits;
    int min_tls, max_tls, min_dtls, max_dtls;
};

static OSSL_PARAM text(const char *key, const char *value)
{
    return OSSL_PARAM_construct_utf8_string(key, (char *)value, 0);
}

static int declare_group(const struct listener *listener, struct tls_entry entry,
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
static int declare_sigalg(const struct listener *listener, struct tls_entry entry, const char *oid)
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

/* A curve file is proved here, because a failure in mid-handshake would abort it. One that fails is
 * declared for no version: a list of groups that names it stays valid, and it is never picked. */
static bool declare_key_types(struct provider *provider, const struct listener *listener,
                              enum tls_use use)
{
    for (size_t i = 0; i < provider->type_count; i++) {
        struct domain *domain = &provider->types[i];

        if (domain->code_points[use] == 0)
            continue;
        bool is_sound = domain_is_sound(domain);
        struct tls_entry entry = {
            .name = domain->name,
            .code_point = domain->code_points[use],
            .security_bits = domain->type->security_bits,
            .min_tls = is_sound ? TLS1_3_VERSION : NEVER,
            .max_tls = is_sound ? NO_LIMIT : NEVER,
            .min_dtls = NEVER,
            .max_dtls = NEVER,
        };
        if (!(use == TLS_GROUP ? declare_group(listener, entry, domain->name)
                               : declare_sigalg(listener, entry, domain->oid)))
            return false;
    }
    return true;
}

static int repeat_ec_group(const OSSL_PARAM params[], void *context)
{
    struct listener *listener = context;
    const char *algorithm;
    unsigned id;

    if (!OSSL_PARAM_get_utf8_string_ptr(
            OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ALG), &algorithm) ||
        !OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ID), &id) ||
        strcmp(algorithm, "EC") != 0)
        return 1;
    if (id < 64)
        listener->groups_heard |= UINT64_C(1) << id;
    return listener->callback(params, listener->argument);
}

/* Older libssl keeps a group only from the provider whose `EC` it would fetch, so we repeat the
 * default provider's. Then come the standard groups that this OpenSSL has dropped. */
static bool declare_ec_groups(struct provider *provider, struct listener *listener)
{
    if (!delegate_list_groups(provider, repeat_ec_group, listener))
        return false;
    for (size_t i = 0; i < provider->ec_group_count; i++) {
        const struct domain *domain = &provider->ec_groups[i];
        unsigned id = domain->standard ? domain->standard->tls_group : 0;

        if (id == 0 || listener->groups_heard >> id & 1)
            continue;
        struct tls_entry entry = {
            .name = domain->name,
            .code_point = id,
            .security_bits = ec_group_security_bits(domain),
            .min_tls = TLS1_VERSION,
            .max_tls = TLS1_2_VERSION,
            .min_dtls = DTLS1_VERSION,
            .max_dtls = DTLS1_2_VERSION,
        };
        if (!declare_group(listener, entry, "EC"))
            return false;
        entry.name = domain->standard->nist_name;
        if (entry.name && !declare_group(listener, entry, "EC"))
            return false;
    }
    return true;
}

int capabilities_get(void *provctx, const char *capability, OSSL_CALLBACK *callback, void *argument)
{
    struct provider *provider = provctx;
    struct listener listener = {.callback = callback, .argument = argument};

    if (strcasecmp(capability, "TLS-GROUP") == 0)
        return declare_key_types(provider, &listener, TLS_GROUP) &&
               (!provider->replace_ec || declare_ec_groups(provider, &listener));
    if (strcasecmp(capability, "TLS-SIGALG") == 0)
        return declare_key_types(provider, &listener, TLS_SIGALG);
    return 0;
}
