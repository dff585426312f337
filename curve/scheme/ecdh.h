/* Diffie-Hellman, for a private key in 1..n-1 and a peer that group_decode_point() accepted. */
#ifndef CURVE_SCHEME_ECDH_H
#define CURVE_SCHEME_ECDH_H

#include "curve/group.h"

/* Writes X of key * peer, in `element_bytes` bytes. */
void ecdh_derive(const struct group *group, uint8_t *secret, const struct number *key,
                 const struct point *peer);

/* The same for h * key * peer (SP 800-56A). For curves only. */
void ecdh_derive_with_cofactor(const struct group *group, uint8_t *secret, const struct number *key,
                               const struct point *peer);

#endif
