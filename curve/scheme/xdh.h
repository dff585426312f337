/* X25519 and X448 (RFC 7748). Keys and secrets have xdh_bytes(), and any bytes are a key. Private
 * keys are clamped here, in a copy. Both functions wipe their stack. */
#ifndef CURVE_SCHEME_XDH_H
#define CURVE_SCHEME_XDH_H

#include <stdint.h>

#include "curve/edwards/group.h"

#define XDH_BYTES_MAX 56

size_t xdh_bytes(const struct edwards_curve *curve);

void xdh_public_key(struct edwards_group *group, uint8_t *public_key, const uint8_t *private_key);

/* False if the secret, which is still written, is all zeros. `secret` may overlap either key. */
bool xdh_derive(const struct edwards_group *group, uint8_t *secret, const uint8_t *private_key,
                const uint8_t *peer);

#endif
