/* The two ways to choose ECDSA's nonce. Each draws until ecdsa_sign() accepts one. */
#ifndef PROVIDER_NATIVE_NONCE_H
#define PROVIDER_NATIVE_NONCE_H

#include "curve/scheme/ecdsa.h"
#include "provider/native/group_key.h"

/* From fresh randomness, the key and the digest together: a generator that repeats itself does not
 * give the key away. `hash` is scratch space, which the caller keeps between signatures. */
bool sign_with_random_nonce(const struct group_key *key, EVP_MD_CTX *hash,
                            struct signature *signature, struct bytes digest);

/* RFC 6979, with HMAC over `hash`. */
bool sign_with_deterministic_nonce(const struct group_key *key, const EVP_MD *hash,
                                   struct signature *signature, struct bytes digest);

#endif
