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

/* For a key just imported from `params`. If they are an EC_KEY's, sets `method_halves`: none for a
 * real private value that no key with a method has, and only the private one if there is no value,
 * since a mere public key is not worth a search. */
void methods_notice(struct key *key, int selection, const OSSL_PARAM params[]);

/* Whether the program has put a method of its own in place of OpenSSL's, for all keys. */
bool methods_are_replaced(void);

/* For an operation that needs this half: a new key of the default provider, or NULL to go on as
 * usual. It is the EC_KEY with a method and the same values, which is sought each time and never
 * kept: it may be another key's twin, and its method may be freed with it. */
void *methods_key_for(const struct key *key, int half);

#endif
