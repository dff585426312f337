/* What an `EC` key tells of itself, with the names and meanings of EVP_PKEY-EC(7). */
#ifndef PROVIDER_EC_ANSWERS_H
#define PROVIDER_EC_ANSWERS_H

#include "provider/core/params.h"

/* Every parameter of a key, and the fewer that can be set on one or for generating one. These stand
 * in for the default provider's lists where it is not active. */
#define EC_GENERATION_PARAMS 14
extern const OSSL_PARAM ec_key_params[], ec_settable_params[],
    ec_generation_params[EC_GENERATION_PARAMS + 1];

/* The parameters that import and export have for a selection. */
OSSL_FUNC_keymgmt_import_types_fn ec_transferred_types;

/* These two take a key that we hold, with its curve. */
bool ec_params_answer(const struct key *key, OSSL_PARAM *param);
int ec_params_export(const struct key *key, int selection, OSSL_CALLBACK *callback, void *argument);

#define PARAM_DHKEM_IKM "dhkem-ikm" /* the headers of 3.0 lack it */

#endif
