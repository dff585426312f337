/* The parameters that choose an `EC` key's group and options. These functions accept only what is
 * plain. Whatever they refuse, the default provider gets to judge. */
#ifndef PROVIDER_EC_OPTIONS_H
#define PROVIDER_EC_OPTIONS_H

#include "provider/ec/groups.h"

/* By enum explicit_number, is_binary, is_explicit and enum group_check. */
extern const char *const ec_number_names[], *const ec_field_names[], *const ec_encoding_names[],
                                                                         *const ec_check_names[];

/* The group that `params` name or spell out, and the options that it comes with. NULL, with no
 * error, if it is none of ours. */
struct domain *ec_find_group(struct provider *provider, const OSSL_PARAM params[],
                             struct key_options *options);

/* These change a key that has its group, as OpenSSL changes the EC_GROUP and the EC_KEY. */
bool ec_set_group_form(struct key *key, const OSSL_PARAM params[]);
bool ec_set_seed(struct key *key, const OSSL_PARAM params[]);
bool ec_set_key_options(struct key *key, const OSSL_PARAM params[]);

/* Those of a key's options that apply to a generated one. */
bool ec_set_generation_options(struct key *key, const OSSL_PARAM params[]);

/* A key goes on to write its point in the form in which it read it. */
void ec_keep_form(struct key *key, uint8_t prefix);

#endif
