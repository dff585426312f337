/* The lists of algorithms that OpenSSL queries, and the dispatch tables behind them. */
#ifndef PROVIDER_ALGORITHMS_H
#define PROVIDER_ALGORITHMS_H

#include "provider/core/context.h"

/* Sets provider->lists, which is one allocation. */
bool algorithms_make_lists(struct provider *provider);

OSSL_FUNC_provider_query_operation_fn algorithms_query;

#endif
