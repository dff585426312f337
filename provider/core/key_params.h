/* A key's halves as OSSL_PARAMs. Private keys pass as raw bytes, and never through a BIGNUM. */
#ifndef PROVIDER_CORE_KEY_PARAMS_H
#define PROVIDER_CORE_KEY_PARAMS_H

#include "provider/core/key.h"
#include "provider/core/params.h"

/* For the rows of `pub`, `priv` and `encoded-pub-key`. The first two skip a half that is absent. */
bool key_get_public(const struct key *key, OSSL_PARAM *param);
bool key_get_private(const struct key *key, OSSL_PARAM *param);
bool key_get_share(const struct key *key, OSSL_PARAM *param);
bool key_set_share(struct key *key, const OSSL_PARAM *param);

/* Sets a key's halves from `pub` and `priv`. */
bool key_import_parts(struct key *key, int selection, const OSSL_PARAM params[]);

/* OpenSSL's export, for a key that we hold. The kind's export_params() chooses the names. */
int key_export(const struct key *key, int selection, OSSL_CALLBACK *callback, void *argument);

/* Adds what the kind's get_params() answers, if anything. */
void export_add(struct export_list *list, const char *name, unsigned type);
void export_add_parts(struct export_list *list, int selection, unsigned private_type);

/* `value` must outlive the export. */
void export_add_octets(struct export_list *list, const char *name, const uint8_t *value,
                       size_t size);
void export_add_text(struct export_list *list, const char *name, const char *value);

#endif
