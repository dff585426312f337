/* Loads the provider by calling its entry point, with settings from a function instead of a file.
 * Nothing of OpenSSL's configuration or provider store takes part. */
#ifndef TEST_SUPPORT_DIRECT_H
#define TEST_SUPPORT_DIRECT_H

#include "provider/provider.h"

/* A key's value, or NULL. */
typedef const char *setting_source(const char *key);

/* NULL if the provider fails to load. */
struct provider *direct_load(setting_source *source);
void direct_unload(struct provider *provider);

#endif
