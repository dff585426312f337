/* ECDSA with a struct group_key, and signatures in DER. */
#ifndef PROVIDER_NATIVE_ECDSA_H
#define PROVIDER_NATIVE_ECDSA_H

#include "provider/core/operations.h"

/* Entries of a struct key_kind. */
bool ecdsa_key_sign(const struct key *key, struct signing *signing, uint8_t *der, size_t *size,
                    struct bytes digest);
int ecdsa_key_verify(const struct key *key, const struct signing *signing, struct bytes der,
                     struct bytes digest);

/* False, with `reason` as an error, if the nonce asked for depends on a digest that has no name. */
bool ecdsa_key_can_choose_nonce(const struct key *key, const struct signing *signing, int reason);

/* False, with the error that there is no `algorithm-id` for this digest. */
bool ecdsa_key_lacks_identifier(const struct key *key, const EVP_MD *digest);

#endif
