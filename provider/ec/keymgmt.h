/* Key management for `EC`. We hold the plain keys on the curves that we compute, and the default
 * provider holds all others inside ours: those on other curves, and those with anything unusual,
 * such as a hardware token's private value of 0. So two keys on one curve may be held differently.
 */
#ifndef PROVIDER_EC_KEYMGMT_H
#define PROVIDER_EC_KEYMGMT_H

#include "provider/core/key.h"

OSSL_FUNC_keymgmt_has_fn ec_has;
OSSL_FUNC_keymgmt_match_fn ec_match;
OSSL_FUNC_keymgmt_export_fn ec_export;

/* Lets a key of the default provider stand for `key`. NULL is the failure of whoever made it. */
bool ec_hand_over(struct key *key, void *delegate);

/* The same for a new key. A NULL `domain` is looked up. */
struct key *ec_wrap(struct provider *provider, struct domain *domain, void *delegate);

/* import.c */
OSSL_FUNC_keymgmt_import_fn ec_import;
OSSL_FUNC_keymgmt_set_params_fn ec_set_params;

/* The one check that we add to OpenSSL's, whoever will hold the key. False, with an error, for
 * bytes that OpenSSL would take and that are no point of order n. Those that it refuses pass, so
 * that it can give its reasons. */
bool ec_admits_point(struct domain *domain, const uint8_t *bytes, size_t size);

/* generator.c */
OSSL_FUNC_keymgmt_gen_init_fn ec_gen_init;
OSSL_FUNC_keymgmt_gen_set_template_fn ec_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ec_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn ec_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ec_gen_cleanup;

#endif
