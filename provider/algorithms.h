/* The lists of algorithms that OpenSSL queries, and the dispatch tables behind them. */
#ifndef PROVIDER_ALGORITHMS_H
#define PROVIDER_ALGORITHMS_H

#include "provider/core/context.h"

/* Sets provider->algorithms, which is one allocation. */
bool algorithms_make(struct provider *provider);

OSSL_FUNC_provider_query_operation_fn algorithms_query;

/* An encoder or decoder. Lists of them end with a NULL `properties`. */
struct codec {
    const char *properties;
    const OSSL_DISPATCH *functions;
    bool is_for_ec_only;
    bool is_for_own_curves_only; /* seldom asked for, and on 3.0 each decoder slows all reading */
};

#define PROVIDER_PROPERTY "provider=curvesmith"

#define ENCODERS_MAX 14
#define DECODERS_MAX 4
#define KEY_TYPE_DECODERS 2

/* Tables that every key type shares. The first two lack the entries that must know the type. */
extern const OSSL_DISPATCH keymgmt_functions[];
extern const struct codec decoders[KEY_TYPE_DECODERS + 1];
extern const struct codec encoders[ENCODERS_MAX + 1];
extern const OSSL_DISPATCH exchange_functions[], signature_functions[], kem_functions[];

void *keymgmt_new(struct domain *domain);
void *keymgmt_gen_init(struct domain *domain, int selection, const OSSL_PARAM params[]);

extern const OSSL_DISPATCH ec_keymgmt_functions[], ec_exchange_functions[],
    ec_signature_functions[];
extern const struct codec ec_decoders[DECODERS_MAX + 1];

#endif
