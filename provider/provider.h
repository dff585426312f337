/* The provider as a whole. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include "provider/core/context.h"

/* For OSSL_PROVIDER_add_builtin(). The module exports it as OSSL_provider_init(). */
OSSL_provider_init_fn curvesmith_provider_init;

/* In the order in which they make their offers, ending with NULL. */
extern const struct supplier *const suppliers[];

/* status.c */
OSSL_FUNC_provider_gettable_params_fn status_gettable_params;
OSSL_FUNC_provider_get_params_fn status_get_params;

#endif
