/* An object's parameters are written once, as a table, which gives both the list that OpenSSL shows
 * and the function that gets or sets them. A table is a macro TABLE(PLAIN, CALL) of such rows:
 *
 *   PLAIN(type, name, member)  passes a value to OSSL_PARAM_set_<type>(), or in a table of settable
 *                              parameters an address to OSSL_PARAM_get_<type>()
 *   CALL(type, name, call)     leaves it to an expression in `param`, which is false on failure
 *
 * Parameters are set in the order of the rows. Names that are in no row are ignored. */
#ifndef PROVIDER_CORE_PARAM_TABLE_H
#define PROVIDER_CORE_PARAM_TABLE_H

#include <stdbool.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

/* The first letter spares most rows a call. */
static inline bool param_is(const OSSL_PARAM *param, const char *name)
{
    return *param->key == *name && strcmp(param->key, name) == 0;
}

#define LISTED_int(name) OSSL_PARAM_int(name, NULL)
#define LISTED_uint(name) OSSL_PARAM_uint(name, NULL)
#define LISTED_size_t(name) OSSL_PARAM_size_t(name, NULL)
#define LISTED_BN(name) OSSL_PARAM_BN(name, NULL, 0)
#define LISTED_utf8_string(name) OSSL_PARAM_utf8_string(name, NULL, 0)
#define LISTED_utf8_ptr(name) OSSL_PARAM_utf8_ptr(name, NULL, 0)
#define LISTED_octet_string(name) OSSL_PARAM_octet_string(name, NULL, 0)
#define LISTED_octet_ptr(name) OSSL_PARAM_octet_ptr(name, NULL, 0)

#define ROW_LISTED(type, name, ...) LISTED_##type(name),
#define ROW_GET_CALL(type, name, call) param_is(param, name) ? (call):
#define ROW_GET_PLAIN(type, name, value)                                                           \
    ROW_GET_CALL(type, name, OSSL_PARAM_set_##type(param, value))
#define ROW_SET_CALL(type, name, call)                                                             \
    (!(param = OSSL_PARAM_locate_const(params, name)) || (call)) &&
#define ROW_SET_PLAIN(type, name, address)                                                         \
    ROW_SET_CALL(type, name, OSSL_PARAM_get_##type(param, address))

/* The list, as an array. */
#define PARAM_LIST(TABLE)                                                                          \
    {                                                                                              \
        TABLE(ROW_LISTED, ROW_LISTED) OSSL_PARAM_END                                               \
    }

/* These get or set the `params` in scope. Their value is false on failure. */
#define GET_PARAMS(TABLE)                                                                          \
    __extension__({                                                                                \
        OSSL_PARAM *param = params;                                                                \
        while (param && param->key && (TABLE(ROW_GET_PLAIN, ROW_GET_CALL) true))                   \
            param++;                                                                               \
        !param || !param->key;                                                                     \
    })
#define SET_PARAMS(TABLE)                                                                          \
    __extension__({                                                                                \
        const OSSL_PARAM *param;                                                                   \
        !params || (TABLE(ROW_SET_PLAIN, ROW_SET_CALL) true);                                      \
    })

/* Defines set_params(), get_params(), settable_params() and gettable_params() for the context of an
 * operation. It is a `struct name`, which the rows know as `name`. */
#define DEFINE_CONTEXT_PARAMS(name, SETTABLE, GETTABLE)                                            \
    DEFINE_CONTEXT_HALF(name, set, SET_PARAMS, SETTABLE, const)                                    \
    DEFINE_CONTEXT_HALF(name, get, GET_PARAMS, GETTABLE, )
#define DEFINE_CONTEXT_HALF(name, verb, APPLY, TABLE, qualifier)                                   \
    static int verb##_params(void *context, qualifier OSSL_PARAM params[])                         \
    {                                                                                              \
        struct name *(name) = context;                                                             \
        return APPLY(TABLE);                                                                       \
    }                                                                                              \
    static const OSSL_PARAM *verb##table_params(ossl_unused void *context,                         \
                                                ossl_unused void *provctx)                         \
    {                                                                                              \
        static const OSSL_PARAM list[] = PARAM_LIST(TABLE);                                        \
        return list;                                                                               \
    }

#endif
