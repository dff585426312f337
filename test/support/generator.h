/* A random generator that gives out the bytes that it was fed, and then fails. */
#ifndef TEST_SUPPORT_GENERATOR_H
#define TEST_SUPPORT_GENERATOR_H

#include "test/support/support.h"

/* Call it before the context has drawn anything. The public generator gets a few seeded bytes, and
 * the private one none. Returns `libctx`. */
OSSL_LIB_CTX *with_fed_generator(OSSL_LIB_CTX *libctx);

/* Each replaces what the private generator has left. The second gives seeded bytes, enough for a
 * curve file's proof. */
void feed(OSSL_LIB_CTX *libctx, const uint8_t *bytes, size_t size);
void feed_well(OSSL_LIB_CTX *libctx);

#endif
