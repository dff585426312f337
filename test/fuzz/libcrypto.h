/* libcrypto's opinion, in our types. */
#ifndef TEST_FUZZ_LIBCRYPTO_H
#define TEST_FUZZ_LIBCRYPTO_H

#include <openssl/ec.h>

#include "curve/scheme/ecdsa.h"
#include "test/fuzz/input.h"

/* NULL unless the field is prime, or binary in a libcrypto that has those. */
EC_GROUP *libcrypto_group(const struct curve *curve);

/* Whether the bytes are a point of order n. */
bool libcrypto_decode(const EC_GROUP *group, struct point *point, struct input bytes);

/* r = k * point, or k * G if `point` is NULL. */
void libcrypto_multiply(const EC_GROUP *group, struct point *r, const struct number *k,
                        const struct point *point);

bool libcrypto_verify(const EC_GROUP *group, const struct signature *signature,
                      const struct point *key, struct input digest);

/* r = base^k in a MODP group, where NULL is the generator. */
void libcrypto_power(const struct curve *curve, struct point *r, const struct number *k,
                     const struct point *base);

#endif
