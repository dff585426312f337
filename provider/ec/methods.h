/* Keys with an EC_KEY_METHOD of their own, which is how many programs reach a hardware token.
 *
 * OpenSSL 3 runs such a method itself. OpenSSL 4 leaves it to the provider of the operation, but
 * shows the EC_KEY only to one whose name is "default", and gives us just its numbers. So there we
 * keep a list of the process's EC_KEYs, and find the key again by those numbers. */
#ifndef PROVIDER_EC_METHODS_H
#define PROVIDER_EC_METHODS_H

#include "provider/ec/key.h"

/* The list has the keys made between these two calls. They do nothing where it is not needed. */
bool methods_watch(struct ec *ec);
void methods_stop_watching(struct ec *ec);

/* For a key just imported from `params`. If they are an EC_KEY's with a method and a private value,
 * that EC_KEY then stands for it. Without a private value it might be a mere public key, which is
 * not worth a search, so this only sets `may_have_method`. */
void methods_notice(struct key *key, int selection, const OSSL_PARAM params[]);

/* Whether the program has put a method of its own in place of OpenSSL's, for all keys. */
bool methods_are_replaced(void);

/* The EC_KEY with a method and the same values, as a key of the default provider, or NULL. */
void *methods_find(const struct key *key);

#endif
