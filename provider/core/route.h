/* OpenSSL makes the context of an exchange or a signature before it shows the key. So for a kind
 * that stands in for the default provider's, the context is a route: the key then picks the kind's
 * functions or that provider's, and every call is passed on to them. OpenSSL is shown only those
 * that the kind has. A call fails if it goes to the default provider, and that lacks it. */
#ifndef PROVIDER_CORE_ROUTE_H
#define PROVIDER_CORE_ROUTE_H

#include "provider/core/delegate.h"

extern const OSSL_DISPATCH routed_exchange_functions[], routed_signature_functions[];

/* The lists of parameters, which those tables lack since OpenSSL may ask without a context. `id` is
 * the number of the function that gives the list. */
const OSSL_PARAM *route_list(struct algorithm *algorithm, void *context, int operation, int id);

#endif
