/* The two ways to choose ECDSA's nonce. Each draws until ecdsa_sign() accepts one. */
#ifndef PROVIDER_NATIVE_NONCE_H
#define PROVIDER_NATIVE_NONCE_H

#include "curve/scheme/ecdsa.h"
#include "provider/core/key.h"

/* From fresh randomness, the key and the digest together: a generator that repeats itself does not
 * give the key away. `hash` is scratch space, which the caller keeps between signatures. */
bool sign_with_random_nonce(const struct key *key, EVP_MD_CTX *hash, struct signature *signature,
                            const uint8_t *digest, size_t size);

/* RFC 6979, with HMAC over `hash`. */
bool sign_with_deterministic_nonce(const struct key *key, const EVP_MD *hash,
                                   struct signature *signature, const uint8_t *digest, size_t size);

#endif
