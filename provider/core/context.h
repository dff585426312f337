/* One loaded copy of the provider. Each library context gets its own, and they share nothing but
 * OpenSSL's table of objects. Only the caches change after loading. */
#ifndef PROVIDER_CORE_CONTEXT_H
#define PROVIDER_CORE_CONTEXT_H

#include <pthread.h>
#include <stdatomic.h>

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/native/domain.h"

#define KEY_TYPES_MAX 64

/* One entry of a dispatch table. The conditional makes the compiler check the function's type. */
#define DISPATCH(ID, type, function)                                                               \
    {                                                                                              \
        OSSL_FUNC_##ID, (void (*)(void))(1 ? (function) : (OSSL_FUNC_##type##_fn *)0)              \
    }
#define DISPATCH_END                                                                               \
    {                                                                                              \
        0, NULL                                                                                    \
    }

/* Finds a function that the table is known to have, with its type. */
#define LOOK_UP(table, ID, type) OSSL_FUNC_##type(dispatch_find(table, OSSL_FUNC_##ID))

/* The entry with that number, or else the one that ends the table. */
static inline const OSSL_DISPATCH *dispatch_find(const OSSL_DISPATCH *table, int id)
{
    while (table->function_id != 0 && table->function_id != id)
        table++;
    return table;
}

enum hash {
    HASH_SHA256,
    HASH_SHA512,
    HASH_COUNT,
};

struct provider {
    const OSSL_CORE_HANDLE *handle;
    const OSSL_DISPATCH *core;
    OSSL_LIB_CTX *libctx;     /* for hashes, randomness and the default provider */
    OSSL_LIB_CTX *own_libctx; /* for the core's BIOs */

    struct engine_choice choice;
    bool trace, replace_ec, watches_methods;
    char build_info[128];
    char problems[4096]; /* what report_problem() has said, as far as it fits */

    struct domain types[KEY_TYPES_MAX];
    size_t type_count;
    struct domain *ec_groups;
    size_t ec_group_count;
    struct algorithms *algorithms;

    pthread_mutex_t lock; /* held to fill a domain's group or verdict */
    _Atomic(EVP_MD *) hashes[HASH_COUNT];
    _Atomic(struct delegate *) delegate;
};

/* For OSSL_PROVIDER_add_builtin(). The module exports it as OSSL_provider_init(). */
OSSL_provider_init_fn curvesmith_provider_init;

/* Fetched once. NULL, with an error, if no provider has it. */
const EVP_MD *provider_hash(struct provider *provider, enum hash hash);

/* Fills `bytes` with secret randomness. */
bool provider_random(struct provider *provider, uint8_t *bytes, size_t size);

/* status.c and capabilities.c */
OSSL_FUNC_provider_gettable_params_fn status_gettable_params;
OSSL_FUNC_provider_get_params_fn status_get_params;
OSSL_FUNC_provider_get_capabilities_fn capabilities_get;

#endif
