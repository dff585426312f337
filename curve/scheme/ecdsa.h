/* ECDSA on numbers. Hashing, nonces and DER are the caller's. */
#ifndef CURVE_SCHEME_ECDSA_H
#define CURVE_SCHEME_ECDSA_H

#include "curve/group.h"

struct signature {
    struct number r, s;
};

/* The leftmost `order_bits` bits of a string, not reduced: bits2int of RFC 6979. */
void ecdsa_truncate(const struct group *group, struct number *r, const uint8_t *bytes, size_t size);

/* The same, modulo n: the number that stands for a digest. */
void ecdsa_digest_to_scalar(const struct group *group, struct number *r, const uint8_t *digest,
                            size_t size);

/* `key` lies in 1..n-1. False if the nonce does not, or r or s comes out 0: take another. */
bool ecdsa_sign(struct group *group, struct signature *signature, const struct number *key,
                const struct number *nonce, const uint8_t *digest, size_t size);

/* Whether r and s lie in 1..n-1. */
bool ecdsa_is_in_range_vartime(const struct group *group, const struct signature *signature);

/* `key` was accepted by group_decode_point(). r and s may be anything. */
bool ecdsa_verify_vartime(struct group *group, const struct signature *signature,
                          const struct point *key, const uint8_t *digest, size_t size);

/* Verification's last step: whether u * G + v * key has x = r mod n. `table` is G's, or NULL. */
bool ecdsa_is_commitment_vartime(const struct group *group, const void *table,
                                 const struct number *u, const struct number *v,
                                 const struct point *key, const struct number *r);

#endif
