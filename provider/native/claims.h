/* The names and code points that OpenSSL itself uses, and a user's curve therefore may not. */
#ifndef PROVIDER_NATIVE_CLAIMS_H
#define PROVIDER_NATIVE_CLAIMS_H

#include <openssl/provider.h>

#include "provider/core/context.h"

/* A private copy of the default provider, opened at the first question: the caller's may not be
 * loaded yet. Start with zeros. */
struct claims {
    OSSL_LIB_CTX *libctx;
    OSSL_PROVIDER *stock;
    bool failed; /* for want of memory; everything then counts as taken */
};

/* Whether an algorithm, a curve, a TLS group or an object has this name, ignoring case. The object
 * `own_oid` does not count, since an earlier load may have made it. */
bool claims_name(struct claims *claims, const char *name, const char *own_oid);

bool claims_code_point(struct claims *claims, enum tls_use use, unsigned code_point);

/* Whether a dotted OID names one of OpenSSL's curves. */
bool claims_curve_oid(const char *oid);

void claims_close(struct claims *claims);

#endif
