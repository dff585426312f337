/* ECDSA signatures in strict DER. libcrypto's way, through BIGNUMs and the heap, would be a large
 * part of the time of the fastest signatures. */
#ifndef PROVIDER_NATIVE_SIGNATURE_DER_H
#define PROVIDER_NATIVE_SIGNATURE_DER_H

#include "curve/scheme/ecdsa.h"

#define SIGNATURE_BYTES_MAX (3 + 2 * (3 + NUMBER_BYTES))

size_t signature_size_max(const struct group_sizes *sizes);

/* Returns the number of bytes written. */
size_t signature_to_der(uint8_t *der, const struct signature *signature);

/* False unless `der` is exactly what signature_to_der() would write. */
bool signature_from_der(struct signature *signature, const uint8_t *der, size_t size);

/* Whether what that refused is strict DER all the same, with a number too large for any group. */
bool signature_is_oversized(const uint8_t *der, size_t size);

#endif
