/* Tables of functions, as providers and OpenSSL's core give them to each other. */
#ifndef PROVIDER_CORE_DISPATCH_H
#define PROVIDER_CORE_DISPATCH_H

#include <openssl/core_dispatch.h>

/* What OpenSSL 3.4 added to signatures, for older headers. */
#ifndef OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT
#define OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES 26
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT 27
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_INIT 30
OSSL_CORE_MAKE_FUNC(const char **, signature_query_key_types, (void))
OSSL_CORE_MAKE_FUNC(int, signature_sign_message_init, (void *, void *, const OSSL_PARAM[]))
OSSL_CORE_MAKE_FUNC(int, signature_verify_message_init, (void *, void *, const OSSL_PARAM[]))
#endif

/* One entry. The conditional makes the compiler check the function's type. */
#define DISPATCH(ID, type, function)                                                               \
    {                                                                                              \
        OSSL_FUNC_##ID, (void (*)(void))(1 ? (function) : (OSSL_FUNC_##type##_fn *)0)              \
    }
#define DISPATCH_END                                                                               \
    {                                                                                              \
        0, NULL                                                                                    \
    }

/* Finds a function, with its type. NULL if the table lacks it. */
#define LOOK_UP(table, ID, type) OSSL_FUNC_##type(dispatch_find(table, OSSL_FUNC_##ID))

/* The entry with that number, or else the one that ends the table. */
static inline const OSSL_DISPATCH *dispatch_find(const OSSL_DISPATCH *table, int id)
{
    while (table->function_id != 0 && table->function_id != id)
        table++;
    return table;
}

#endif
