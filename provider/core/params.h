/* Reading and answering single OSSL_PARAMs. */
#ifndef PROVIDER_CORE_PARAMS_H
#define PROVIDER_CORE_PARAMS_H

#include <openssl/evp.h>

#include "provider/core/bytes.h"
#include "provider/core/context.h"
#include "provider/core/param_table.h"

#define PARAM_DHKEM_IKM "dhkem-ikm" /* the headers of 3.0 lack it */

/* Answers with big-endian bytes, as the octets or the integer that the parameter asks for. */
bool param_set_bytes(OSSL_PARAM *param, const uint8_t *bytes, size_t size);

/* An unsigned integer as `size` big-endian bytes. False if it is absent or does not fit. */
bool param_get_integer(const OSSL_PARAM *param, uint8_t *bytes, size_t size);

/* Points into an octet string; never at NULL. False if it is absent. */
bool param_get_octets(const OSSL_PARAM *param, struct bytes *value);

/* A string, which ends at its NUL whatever its size says, as in OpenSSL's key management. NULL if
 * it is absent or of another type. */
const char *param_text(const OSSL_PARAM *param);

/* Finds a string among `words`, which end with NULL, ignoring case. */
bool param_read_word(const struct provider *provider, const OSSL_PARAM *param,
                     const char *const *words, size_t *index);

/* For a context that can be asked for parameters, and has none. */
int params_get_none(void *context, OSSL_PARAM params[]);
const OSSL_PARAM *params_list_none(void *context, void *provctx);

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

#endif
