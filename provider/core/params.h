/* Keys as OSSL_PARAMs. Private keys pass as raw bytes, and never through a BIGNUM. */
#ifndef PROVIDER_CORE_PARAMS_H
#define PROVIDER_CORE_PARAMS_H

#include <openssl/evp.h>

#include "provider/core/key.h"
#include "provider/core/param_table.h"

/* Define the functions by which OpenSSL learns which parameters an algorithm or a context has. */
#define PARAM_LIST_BODY(...)                                                                       \
    {                                                                                              \
        static const OSSL_PARAM params[] = {__VA_ARGS__, OSSL_PARAM_END};                          \
        return params;                                                                             \
    }
#define LIST_PARAMS(name, ...)                                                                     \
    static const OSSL_PARAM *name(ossl_unused void *provctx) PARAM_LIST_BODY(__VA_ARGS__)
#define LIST_CONTEXT_PARAMS(name, ...)                                                             \
    static const OSSL_PARAM *name(ossl_unused void *context, ossl_unused void *provctx)            \
        PARAM_LIST_BODY(__VA_ARGS__)

/* Answers with big-endian bytes, as the octets or the integer that the parameter asks for. */
bool param_set_bytes(OSSL_PARAM *param, const uint8_t *bytes, size_t size);

/* An unsigned integer as `size` big-endian bytes. False if it is absent or does not fit. */
bool param_get_integer(const OSSL_PARAM *param, uint8_t *bytes, size_t size);

/* Points into an octet string; never at NULL. False if it is absent. */
bool param_get_octets(const OSSL_PARAM *param, const uint8_t **bytes, size_t *size);

/* A string, which ends at its NUL whatever its size says, as in OpenSSL's key management. NULL if
 * it is absent or of another type. */
const char *param_text(const OSSL_PARAM *param);

/* Finds the value of the parameter `name` among `words`, ignoring case. Leaves `index` alone if the
 * parameter is absent. */
bool params_read_word(const struct provider *provider, const OSSL_PARAM params[], const char *name,
                      const char *const *words, size_t *index);

/* The same for `point-format`, which must be one of `forms`. */
bool params_read_form(const struct provider *provider, const OSSL_PARAM params[], unsigned forms,
                      enum point_form *form);
const char *form_name(enum point_form form);

/* A signature's property query applies to its digest, unless it asks for us, who have none. */
static inline const char *query_for_digests(const char *query)
{
    return query && strstr(query, "curvesmith") ? NULL : query;
}

struct digest_name {
    char name[80], properties[256];
};

/* Reads the two parameters that choose a digest. The second may be NULL. */
bool param_read_digest_name(const OSSL_PARAM *name, const OSSL_PARAM *properties,
                            struct digest_name *digest);

static inline const char *digest_name_of(const EVP_MD *digest)
{
    return digest ? EVP_MD_get0_name(digest) : "";
}

/* Refuses a digest of extendable output where OpenSSL does. */
bool digest_is_not_xof(const struct provider *provider, const EVP_MD *digest);

/* Sets a key's halves from `pub` and `priv`. */
bool key_import_parts(struct key *key, int selection, const OSSL_PARAM params[]);

/* Answers one of the parameters that all keys have, and ignores any other. */
bool key_answer(const struct key *key, OSSL_PARAM *param);

/* Builds the parameters of an exported key. Start with zeros, and end with export_finish(). */
struct export_list {
    const struct key *key;
    bool (*answer)(const struct key *key, OSSL_PARAM *param);
    OSSL_PARAM params[20];
    size_t count, used;
    bool failed;
    _Alignas(8) uint8_t values[1024]; /* enough for a key with explicit parameters */
};

/* Adds a parameter, if the key has a value for it. */
void export_add(struct export_list *list, const char *name, unsigned type);
void export_add_parts(struct export_list *list, int selection, unsigned private_type);
int export_finish(struct export_list *list, OSSL_CALLBACK *callback, void *argument);

#endif
