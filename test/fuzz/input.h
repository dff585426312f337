/* A fuzzer's input as a row of fields, each after a byte with its length. */
#ifndef TEST_FUZZ_INPUT_H
#define TEST_FUZZ_INPUT_H

#include <stdio.h>
#include <stdlib.h>

#include "field/ct.h"

/* Unlike assert(), it works in any build. */
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

struct input {
    const uint8_t *data;
    size_t size;
};

/* Removes the first field, which is short or empty if the input runs out. */
struct input take_field(struct input *input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
