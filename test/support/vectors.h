/* Reads test/data/vectors/NAME.txt, whose header describes each kind of line. */
#ifndef TEST_SUPPORT_VECTORS_H
#define TEST_SUPPORT_VECTORS_H

#include <stddef.h>
#include <stdint.h>

#define VECTOR_COLUMNS 4

/* One column after the line's kind. `bytes` is its value, if the text is hex. */
struct column {
    const char *text;
    uint8_t bytes[512];
    size_t size;
};

typedef void vector_check(void *context, const struct column *column);

/* Calls `check` for every line of one kind, and fails the test if there is none. */
void for_each_vector(const char *curve, const char *kind, vector_check *check, void *context);

/* Calls `check` for every field of Bailey's tables, from test/data/oef-fields.txt. */
void for_each_table_field(void (*check)(uint64_t p, unsigned degree, uint64_t omega));

#endif
