/* One run of every entry of a group's engine, to compare with another. */
#ifndef TEST_SUPPORT_RESULTS_H
#define TEST_SUPPORT_RESULTS_H

#include "curve/scheme/ecdsa.h"

struct results {
    uint8_t public_key[ELEMENT_BYTES_MAX], secret[ELEMENT_BYTES_MAX];
    struct signature signature;
    size_t is_in_subgroup, is_signed, is_verified;
};

/* The key lies in 1..n-1, and is also the nonce. This asserts nothing, so any thread may call it.
 */
struct results results_of(struct group *group, const struct number *key);

#endif
