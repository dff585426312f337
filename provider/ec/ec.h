/* `EC`, `ECDH` and `ECDSA`, in place of the default provider's (docs/replacing-ec.md). */
#ifndef PROVIDER_EC_EC_H
#define PROVIDER_EC_EC_H

#include "provider/core/context.h"

extern const struct supplier ec_supplier;

#endif
