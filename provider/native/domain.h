/* A curve as the provider offers it: either a key type of its own, or a group of `EC`. */
#ifndef PROVIDER_NATIVE_DOMAIN_H
#define PROVIDER_NATIVE_DOMAIN_H

#include "curve/explicit.h"
#include "curve/file/file.h"
#include "curve/standard/standard.h"

enum tls_use {
    TLS_GROUP,
    TLS_SIGALG,
    TLS_USES,
};

/* The digests that have a signature OID: the key's OID, followed by the index plus one. */
#define SIGNATURE_DIGESTS 3
extern const char *const signature_digests[SIGNATURE_DIGESTS];

#define SIGNATURE_OID_SIZE (CURVE_OID_SIZE + 2)

struct domain {
    struct provider *provider;
    const char *name, *oid;
    const struct curve *curve;

    /* A key type has these. */
    const struct key_type *type;
    struct curve_file *file; /* owned; NULL for a built-in one */
    uint16_t code_points[TLS_USES];
    const char *speed_alias;

    /* A group of `EC` has one of these two. */
    const struct standard_curve *standard;
    struct domain *twin;                 /* the key type of the curve file that describes it */
    bool is_delegated;                   /* to the default provider, which is faster */
    _Atomic(void *) spare_generators[2]; /* see delegate_generate() */

    _Atomic(struct group *) group;
    _Atomic(char *) refusal; /* why the file failed its proof */
};

/* Makes the group at first use, after proving a curve file. NULL, with an error, on failure. */
struct group *domain_group(struct domain *domain);

/* Whether the curve can be used. Proves a curve file, and leaves no error. */
bool domain_is_sound(struct domain *domain);

void domain_signature_oid(const struct domain *domain, char oid[SIGNATURE_OID_SIZE], size_t digest);

void domain_clear(struct domain *domain);

#endif
