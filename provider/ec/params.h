/* `EC` keys as OSSL_PARAMs, with the names and meanings of EVP_PKEY-EC(7). */
#ifndef PROVIDER_EC_PARAMS_H
#define PROVIDER_EC_PARAMS_H

#include "provider/params.h"

/* Every parameter of a key, and the fewer that can be set on one or for generating one. */
extern const OSSL_PARAM ec_key_params[], ec_settable_params[], ec_generation_params[];

/* The group that `params` name or spell out. NULL, with no error, if it is none of ours. */
struct domain *ec_params_find_group(struct provider *provider, const OSSL_PARAM params[],
                                    struct key_options *options);

/* Applies `encoding`, `point-format` and the like to a key that has its group. */
bool ec_params_set_options(struct key *key, const OSSL_PARAM params[]);

bool ec_params_answer(const struct key *key, OSSL_PARAM *param);

int ec_params_export(const struct key *key, int selection, OSSL_CALLBACK *callback, void *argument);

#define PARAM_DHKEM_IKM "dhkem-ikm" /* the headers of 3.0 lack it */

#endif
