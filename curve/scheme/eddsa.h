/* Ed25519 and Ed448 (RFC 8032), without their hashing. With b = eddsa_bytes(), a key has b bytes, a
 * signature R || S has 2b, and so have the hashes that the caller brings:
 *
 *   key_hash         H(private key), unclamped
 *   nonce_hash       H(dom || second half of key_hash || message)
 *   challenge_hash   H(dom || R || public key || message)
 *
 * The first two are secret. The functions that take them wipe their stack. */
#ifndef CURVE_SCHEME_EDDSA_H
#define CURVE_SCHEME_EDDSA_H

#include <stdint.h>

#include "curve/edwards/group.h"

#define EDDSA_BYTES_MAX 57

size_t eddsa_bytes(const struct edwards_curve *curve);

void eddsa_public_key(struct edwards_group *group, uint8_t *public_key, const uint8_t *key_hash);

/* The two halves of signing: the first writes R, and the second S after it. */
void eddsa_commit(struct edwards_group *group, uint8_t *signature, const uint8_t *nonce_hash);
void eddsa_respond(const struct edwards_group *group, uint8_t *signature, const uint8_t *key_hash,
                   const uint8_t *nonce_hash, const uint8_t *challenge_hash);

/* OpenSSL's verdict on any bytes. S must be below n. The rest differs by curve:
 *
 *             equation            key                       R
 *   Ed25519   SG = R + hA         any encoding of a point   a point's one encoding
 *   Ed448     4SG = 4R + 4hA      the one encoding of a point with x != 0, for both */
bool eddsa_verify_vartime(struct edwards_group *group, const uint8_t *public_key,
                          const uint8_t *signature, const uint8_t *challenge_hash);

#endif
