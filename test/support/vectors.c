#include "test/support/vectors.h"

#include <stdio.h>
#include <stdlib.h>

#include <openssl/crypto.h>

#include "test/support/support.h"

static void read_column(struct column *column, const char *text)
{
    column->text = text;
    column->size = 0;
    if (text && text[strspn(text, "0123456789abcdef")] == '\0' && strlen(text) % 2 == 0)
        assert_true(
            OPENSSL_hexstr2buf_ex(column->bytes, sizeof column->bytes, &column->size, text, 0));
}

void for_each_vector(const char *curve, const char *kind, vector_check *check, void *context)
{
    char line[4096];
    size_t count = 0;

    snprintf(line, sizeof line, "%s/data/vectors/%s.txt", TEST_DIR, curve);
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        struct column columns[VECTOR_COLUMNS];
        char *rest;

        if (strcmp(strtok_r(line, " \n", &rest), kind) != 0)
            continue;
        for (size_t i = 0; i < VECTOR_COLUMNS; i++)
            read_column(&columns[i], strtok_r(NULL, " \n", &rest));
        check(context, columns);
        count++;
    }
    fclose(file);
    assert_true(count > 0);
}

void for_each_table_field(void (*check)(uint64_t p, unsigned degree, uint64_t omega))
{
    FILE *file = fopen(TEST_DIR "/data/oef-fields.txt", "r");
    char line[128], *rest;
    unsigned fields = 0;

    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        if (line[0] == '#')
            continue;
        uint64_t p = strtoull(line, &rest, 16);
        unsigned degree = (unsigned)strtoul(rest, &rest, 10);
        check(p, degree, strtoull(rest, NULL, 10));
        fields++;
    }
    fclose(file);
    assert_int_equal(fields, 17 + 297);
}
