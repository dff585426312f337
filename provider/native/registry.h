/* The key types that a provider offers, each with a name, OIDs and code points of its own. */
#ifndef PROVIDER_NATIVE_REGISTRY_H
#define PROVIDER_NATIVE_REGISTRY_H

#include "provider/core/context.h"
#include "provider/native/claims.h"

/* A domain that is not offered yet. */
struct domain registry_describe(struct provider *provider, const struct key_type *type);

/* Offers a copy of it, and gives its OIDs to OpenSSL. False if other objects are in their way. */
bool registry_add(const struct domain *domain);

/* The same for a curve file. If anything of it is taken, says what and returns false. */
bool registry_add_file(const struct domain *domain, struct claims *claims);

/* Ignores case. NULL if there is none. */
struct domain *registry_find(struct provider *provider, const char *name);

/* Who else has a domain's code point: a key type's name, "OpenSSL", or NULL. */
const char *registry_code_point_owner(const struct domain *domain, struct claims *claims,
                                      enum tls_use use);

#endif
