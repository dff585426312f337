/* OpenSSL does not tell a function which of our algorithms it was fetched as, unless it passes a
 * key or a context. So each place in provider->algorithms has its own copy of the others. */
#ifndef PROVIDER_SLOTS_H
#define PROVIDER_SLOTS_H

#include "provider/core/context.h"

/* Dispatch tables, to be joined with the rest. The middle two are for routes. */
struct slot {
    OSSL_DISPATCH keymgmt[6], exchange[3], signature[3], decoder[2];
};

extern const struct slot slots[];

#endif
