/* Key management for `EC`. A key on a group that we compute is always held by us, and any other by
 * the default provider, so two keys on one curve are never held differently. */
#ifndef PROVIDER_EC_KEYMGMT_H
#define PROVIDER_EC_KEYMGMT_H

#include "provider/key_file.h"

OSSL_FUNC_keymgmt_dup_fn ec_dup;
OSSL_FUNC_keymgmt_import_fn ec_import;
OSSL_FUNC_keymgmt_export_fn ec_export;

/* The context is the provider. */
key_file_claim ec_claim_key_file;

/* generator.c */
OSSL_FUNC_keymgmt_gen_init_fn ec_gen_init;
OSSL_FUNC_keymgmt_gen_set_template_fn ec_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ec_gen_set_params;
OSSL_FUNC_keymgmt_gen_settable_params_fn ec_gen_settable_params;
OSSL_FUNC_keymgmt_gen_fn ec_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ec_gen_cleanup;

#endif
