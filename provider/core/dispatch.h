/* Tables of functions, as providers and OpenSSL's core give them to each other. */
#ifndef PROVIDER_CORE_DISPATCH_H
#define PROVIDER_CORE_DISPATCH_H

#include <openssl/core_dispatch.h>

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
