/* A curve file. A refusal is one line that names the file. What is read can be written and read
 * again, and what is proved computes alike on every backend. */
#include "curve/file/file.h"
#include "curve/file/write.h"
#include "test/fuzz/compare.h"

#define PATH "fuzz.curve"

static void check_fault(const struct curve_fault *fault)
{
    REQUIRE(!fault->is_transient);
    REQUIRE(strncmp(fault->message, PATH ":", sizeof PATH) == 0);
    REQUIRE(fault->place_length < strlen(fault->message));
    for (const char *letter = fault->message; *letter; letter++)
        REQUIRE((unsigned char)*letter >= ' ');
}

static void check_writing(const struct curve_file *file)
{
    struct curve_fault fault;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);

    write_curve(stream, &file->type.curve);
    fclose(stream);
    struct curve_file *again = curve_file_parse(PATH, text, size, &fault);
    REQUIRE(again);

    const struct curve *a = &file->type.curve, *b = &again->type.curve;
    REQUIRE(a->family == b->family && a->degree == b->degree);
    REQUIRE(memcmp(a->poly, b->poly, sizeof a->poly) == 0 && number_is_equal(&a->h, &b->h));
    /* The hashed OID covers all the other numbers. */
    REQUIRE(file->line[CURVE_KEY_OID] || strcmp(file->type.oid, again->type.oid) == 0);
    curve_file_free(again);
    free(text);
}

static void check_computing(const struct curve *curve, struct input text)
{
    struct rivals rivals;
    uint8_t fields[3][1 + NUMBER_BYTES];

    for (size_t i = 0; i < COUNT_OF(fields); i++)
        for (size_t j = 0; j <= NUMBER_BYTES; j++)
            fields[i][j] = j == 0 ? NUMBER_BYTES : text.data[(i + 7 * j) % text.size];
    rivals_open(&rivals, curve, false);
    compare_computing(&rivals, (struct input){(const uint8_t *)fields, sizeof fields});
    rivals_close(&rivals);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct curve_fault fault;
    struct curve_file *file = curve_file_parse(PATH, (const char *)data, size, &fault);

    if (!file) {
        check_fault(&fault);
        curve_file_free(curve_file_parse_draft(PATH, (const char *)data, size, &fault));
        return 0;
    }
    if (curve_file_prove(file, NULL, &fault)) {
        check_writing(file);
        check_computing(&file->type.curve, (struct input){data, size});
    } else {
        check_fault(&fault);
    }
    curve_file_free(file);
    return 0;
}
