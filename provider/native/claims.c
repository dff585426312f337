#include "provider/native/claims.h"

#include <strings.h>

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include "curve/standard/standard.h"

/* Below these, IANA has assigned code points that libssl knows without asking any provider. */
#define FIRST_OPEN_GROUP 42
#define FIRST_OPEN_SIGALG 0x0a00

/* Newer versions have more kinds of operation than the headers that built us. */
#define OPERATIONS_MAX 32

static bool open_stock(struct claims *claims)
{
    if (!claims->libctx)
        claims->libctx = OSSL_LIB_CTX_new();
    if (claims->libctx && !claims->stock)
        claims->stock = OSSL_PROVIDER_load(claims->libctx, "default");
    claims->failed |= !claims->stock;
    return !claims->failed;
}

void claims_close(struct claims *claims)
{
    if (claims->stock)
        OSSL_PROVIDER_unload(claims->stock);
    OSSL_LIB_CTX_free(claims->libctx);
}

/* `names` has colons between them. */
static bool is_among(const char *name, const char *names)
{
    for (size_t length = strlen(name);; names++) {
        size_t span = strcspn(names, ":");

        if (span == length && strncasecmp(name, names, length) == 0)
            return true;
        names += span;
        if (!*names)
            return false;
    }
}

static bool is_algorithm(const OSSL_PROVIDER *stock, const char *name)
{
    for (int operation = 1; operation <= OPERATIONS_MAX; operation++) {
        int no_cache;
        const OSSL_ALGORITHM *next = OSSL_PROVIDER_query_operation(stock, operation, &no_cache);

        for (; next && next->algorithm_names; next++)
            if (is_among(name, next->algorithm_names))
                return true;
    }
    return false;
}

static bool is_other_object(const char *name, const char *own_oid)
{
    bool found = false;

    ERR_set_mark();
    for (int nid = 0, own = OBJ_txt2nid(own_oid), end = OBJ_new_nid(0); nid < end && !found;
         nid++) {
        const char *short_name = OBJ_nid2sn(nid), *long_name = short_name ? OBJ_nid2ln(nid) : NULL;

        found = (nid != own || own == NID_undef) &&
                ((short_name && strcasecmp(name, short_name) == 0) ||
                 (long_name && strcasecmp(name, long_name) == 0));
        ERR_pop_to_mark(); /* a gap in the numbers is an error, and many would lose the mark */
        ERR_set_mark();
    }
    ERR_pop_to_mark();
    return found;
}

struct search {
    const char *key, *name; /* no name: compare the number */
    unsigned number;
    bool found;
};

static int inspect_capability(const OSSL_PARAM params[], void *context)
{
    struct search *search = context;
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, search->key);
    const char *name;
    unsigned number;

    if (search->name)
        search->found |=
            OSSL_PARAM_get_utf8_string_ptr(param, &name) && strcasecmp(name, search->name) == 0;
    else
        search->found |= OSSL_PARAM_get_uint(param, &number) && number == search->number;
    return 1;
}

static bool is_declared(const OSSL_PROVIDER *stock, const char *capability, struct search search)
{
    OSSL_PROVIDER_get_capabilities(stock, capability, inspect_capability, &search);
    return search.found;
}

bool claims_name(struct claims *claims, const char *name, const char *own_oid)
{
    return standard_find(name) || is_other_object(name, own_oid) || !open_stock(claims) ||
           is_algorithm(claims->stock, name) ||
           is_declared(claims->stock, "TLS-GROUP",
                       (struct search){.key = OSSL_CAPABILITY_TLS_GROUP_NAME, .name = name});
}

bool claims_code_point(struct claims *claims, enum tls_use use, unsigned code_point)
{
    if (use == TLS_GROUP)
        return code_point < FIRST_OPEN_GROUP || !open_stock(claims) ||
               is_declared(
                   claims->stock, "TLS-GROUP",
                   (struct search){.key = OSSL_CAPABILITY_TLS_GROUP_ID, .number = code_point});

    bool is_gost = code_point == 0xeded || code_point == 0xeeee || code_point == 0xefef;
    return code_point < FIRST_OPEN_SIGALG || is_gost || !open_stock(claims) ||
           is_declared(claims->stock, "TLS-SIGALG",
                       (struct search){.key = "tls-sigalg-code-point", .number = code_point});
}

bool claims_curve_oid(const char *oid)
{
    return standard_find(oid) || OSSL_EC_curve_nid2name(OBJ_txt2nid(oid));
}
