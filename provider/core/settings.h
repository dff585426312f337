/* The provider's section of openssl.cnf (docs/settings.md). */
#ifndef PROVIDER_CORE_SETTINGS_H
#define PROVIDER_CORE_SETTINGS_H

#include "provider/core/context.h"

/* Every key, ending with NULL. */
extern const char *const setting_keys[];

/* The keys that follow a key type's name and a dot, ending with NULL. */
extern const char *const code_point_keys[];

/* By enum classic_method, ending with NULL. */
extern const char *const classic_method_names[];

/* A bad setting is reported and disables only itself. False if memory runs out. */
bool settings_apply(struct provider *provider);

#endif
