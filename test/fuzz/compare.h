/* Operations that every rival must answer alike. Each aborts if one does not. */
#ifndef TEST_FUZZ_COMPARE_H
#define TEST_FUZZ_COMPARE_H

#include "curve/scheme/ecdsa.h"
#include "test/fuzz/rivals.h"

/* Each returns the common verdict. */
bool compare_decoding(const struct rivals *rivals, struct point *point, struct input bytes);
bool compare_verifying(const struct rivals *rivals, const struct signature *signature,
                       const struct point *key, struct input digest);

/* Makes two key pairs, agrees a secret and signs. The fields are two scalars and a digest. */
void compare_computing(const struct rivals *rivals, struct input input);

#endif
