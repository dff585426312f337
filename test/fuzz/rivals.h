/* One curve on every backend of this CPU, and in libcrypto if it has such fields. */
#ifndef TEST_FUZZ_RIVALS_H
#define TEST_FUZZ_RIVALS_H

#include <openssl/ec.h>

#include "curve/group.h"
#include "test/fuzz/input.h"

#define RIVALS_MAX 8

struct rivals {
    const struct curve *curve;
    struct group *groups[RIVALS_MAX]; /* the first is portable */
    size_t count;
    EC_GROUP *libcrypto; /* or NULL */
};

/* With `all`, the papers' methods and libcrypto join in. They are not made for toy curves. */
void rivals_open(struct rivals *rivals, const struct curve *curve, bool all);
void rivals_close(struct rivals *rivals);

/* The built-in or standard curve that the first field names. Any other text picks one too. Its
 * groups stay from one input to the next, and so get their tables. */
struct rivals *take_rivals(struct input *input);

#endif
