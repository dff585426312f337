/* The parts of key management that `EC` shares with our own key types. */
#ifndef PROVIDER_CORE_KEYMGMT_H
#define PROVIDER_CORE_KEYMGMT_H

#include "provider/core/key.h"

OSSL_FUNC_keymgmt_free_fn keymgmt_free;
OSSL_FUNC_keymgmt_load_fn keymgmt_load;

/* These take no delegated key. */
OSSL_FUNC_keymgmt_dup_fn keymgmt_dup;
OSSL_FUNC_keymgmt_has_fn keymgmt_has;
OSSL_FUNC_keymgmt_match_fn keymgmt_match;
OSSL_FUNC_keymgmt_validate_fn keymgmt_validate;
OSSL_FUNC_keymgmt_export_fn keymgmt_export;

/* Applies `encoded-pub-key`, if it is there. */
bool keymgmt_set_encoded_public(struct key *key, const OSSL_PARAM params[], unsigned forms);

#endif
