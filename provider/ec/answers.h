/* What an `EC` key that we hold tells of itself, with the names and meanings of EVP_PKEY-EC(7). */
#ifndef PROVIDER_EC_ANSWERS_H
#define PROVIDER_EC_ANSWERS_H

#include "provider/core/key.h"

/* Entries of the kind. Like its other lists, this one is shown only without the default provider.
 */
extern const OSSL_PARAM ec_gettable[];
bool ec_get_params(const struct key *key, OSSL_PARAM params[]);
bool ec_export_params(const struct key *key, int selection, struct export_list *list);

/* The parameters that import and export have for a selection. */
OSSL_FUNC_keymgmt_import_types_fn ec_transferred_types;

#endif
