/* The parameters that choose an `EC` key's group and options. These functions accept only what is
 * plain. Whatever they refuse, the default provider gets to judge. */
#ifndef PROVIDER_EC_OPTIONS_H
#define PROVIDER_EC_OPTIONS_H

#include "provider/ec/key.h"

extern const char *const ec_number_names[];   /* by enum explicit_number */
extern const char *const ec_field_names[];    /* by is_binary */
extern const char *const ec_encoding_names[]; /* by is_explicit */
extern const char *const ec_check_names[];    /* by enum group_check */

/* Entries of the kind. */
#define EC_GEN_SETTABLE_COUNT 14
extern const OSSL_PARAM ec_settable[], ec_gen_settable[EC_GEN_SETTABLE_COUNT + 1];
bool ec_set_params(struct key *key, const OSSL_PARAM params[]);

/* The group that `params` name or spell out, and the options that it comes with. NULL, with no
 * error, if it is none of ours. */
struct ec_group *ec_find_group(const struct algorithm *algorithm, const OSSL_PARAM params[],
                               struct ec_options *options);

/* These change a key that has its group, as OpenSSL changes the EC_GROUP and the EC_KEY. */
bool ec_set_group_form(struct key *key, const OSSL_PARAM params[]);
bool ec_set_seed(struct key *key, const OSSL_PARAM params[]);
bool ec_set_key_options(struct key *key, const OSSL_PARAM params[]);

/* Those of a key's options that apply to a generated one. */
bool ec_set_generation_options(struct key *key, const OSSL_PARAM params[]);

/* A key goes on to write its point in the form in which it read it. */
void ec_keep_form(struct key *key, uint8_t prefix);

#endif
