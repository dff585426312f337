/* The groups of our `EC`: the standard curves, then the curve files that have an `ec_oid`. */
#ifndef PROVIDER_EC_GROUPS_H
#define PROVIDER_EC_GROUPS_H

#include "provider/core/bytes.h"
#include "provider/core/key.h"

bool ec_groups_make(struct provider *provider);
void ec_groups_free(struct provider *provider);

/* By any of its names, or its dotted OID. */
struct domain *ec_group_by_name(struct provider *provider, const char *name);

/* The options of a key that names the group. */
struct key_options ec_group_options(const struct domain *domain);

/* Whether OpenSSL knows it by name too. */
bool ec_group_is_openssls(const struct domain *domain);

/* Whether there is a group that it does not know. */
bool ec_groups_exceed_openssl(const struct provider *provider);

/* The level that OpenSSL gives a standard curve, or that a curve file has earned. */
unsigned ec_group_security_bits(const struct domain *domain);

struct ec_explicit {
    struct explicit_numbers numbers;
    struct bytes generator, seed;
};

/* The first group that equals them in every number and the generator. Also sets the options that
 * they imply. */
struct domain *ec_group_by_values(struct provider *provider, const struct ec_explicit *values,
                                  struct key_options *options);

#endif
