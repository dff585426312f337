/* Fields: a curve, two scalars and a digest. All backends and libcrypto must compute the same. */
#include "test/fuzz/compare.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {data, size};
    const struct rivals *kept = take_rivals(&input);
    struct rivals fresh;

    if (size % 4 != 0) {
        compare_computing(kept, input);
        return 0;
    }
    rivals_open(&fresh, kept->curve, true); /* these have no tables */
    compare_computing(&fresh, input);
    rivals_close(&fresh);
    return 0;
}
