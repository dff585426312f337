/* An `EC` key. The default provider holds those on other curves, and those with anything unusual,
 * such as a hardware token's private value of 0. */
#ifndef PROVIDER_EC_KEY_H
#define PROVIDER_EC_KEY_H

#include "provider/core/delegate.h"
#include "provider/ec/groups.h"
#include "provider/native/group_key.h"

#define EC_POINT_FORMS (POINT_UNCOMPRESSED | POINT_COMPRESSED | POINT_HYBRID)

struct ec_key {
    struct group_key base;
    struct ec_group *group; /* if it is one of ours, whoever holds the key */
    struct ec_options options;
    int method_halves; /* whose use a method may serve: see methods.h */
};

static inline struct ec_key *as_ec_key(const struct key *key)
{
    return (struct ec_key *)key;
}

/* For a key that has no halves yet, and that we are to hold. */
static inline bool ec_key_set_group(struct key *key, struct ec_group *group)
{
    as_ec_key(key)->group = group;
    return group_key_set_domain(key, group->domain);
}

/* kind.c */
extern const struct key_kind ec_kind;

/* stand_in.c. The next two return a new key of the default provider, or NULL. */
extern const struct stand_in ec_stand_in;

/* A key pair on a standard curve, or only its parameters. */
void *ec_generate_by_default(struct ec_group *group, bool is_pair);
void ec_free_spare_generators(struct ec_group *group);

/* Only the parameters, of any group. The options may be NULL. */
void *ec_parameters_by_default(struct ec_group *group, const struct ec_options *options);

/* Lets such a key stand for ours. A NULL `group` is looked up. */
bool ec_hand_over(struct key *key, struct ec_group *group, void *keydata);
struct key *ec_wrap(struct algorithm *algorithm, struct ec_group *group, void *keydata);

/* The one check that we add to OpenSSL's, whoever will hold the key. False, with an error, for
 * bytes that OpenSSL would take and that are no point of order n. Those that it refuses pass, so
 * that it can give its reasons. */
bool ec_admits_point(struct ec_group *group, struct bytes point);

/* The same for the parameter `name`, if it is there and the key's group is one of ours. */
bool ec_admits_param(const struct key *key, const OSSL_PARAM params[], const char *name);

/* import.c */
OSSL_FUNC_keymgmt_import_fn ec_import;

/* generator.c */
OSSL_FUNC_keymgmt_gen_init_fn ec_gen_init;
OSSL_FUNC_keymgmt_gen_set_template_fn ec_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ec_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn ec_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ec_gen_cleanup;

#endif
