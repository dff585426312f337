/* `X25519`, `X448`, `ED25519` and `ED448`, in place of the default provider's
 * (docs/replacing-ecx.md). Writing files, reading EdDSA's and the KEM stay with that provider:
 * OpenSSL copies a key between the two as it needs to. */
#ifndef PROVIDER_ECX_ECX_H
#define PROVIDER_ECX_ECX_H

#include "provider/core/context.h"

extern const struct supplier ecx_supplier;

#endif
