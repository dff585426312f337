#include "test/support/transcript.h"

#include <stdio.h>
#include <stdlib.h>

#include <openssl/encoder.h>
#include <openssl/provider.h>

#define ERRORS_MAX 16 /* all that OpenSSL's queue holds */
#define REPORTS_MAX 12

struct entry {
    char label[160], *text;
    int result, listed_result;
    bool is_listed, is_strict;
    size_t error_count;
    struct {
        unsigned long code;
        bool is_ours;
    } errors[ERRORS_MAX];
};

struct transcript {
    struct entry *entries;
    size_t count;
};

static OSSL_LIB_CTX *stock, *ours;
static struct transcript written;
static struct entry next;
static FILE *next_text;
static size_t next_text_size;
static char topic[96];

OSSL_LIB_CTX *stock_context(void)
{
    return stock;
}

OSSL_LIB_CTX *our_context(void)
{
    return ours;
}

void set_topic(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(topic, sizeof topic, format, arguments);
    va_end(arguments);
}

static FILE *text(void)
{
    if (!next_text)
        next_text = open_memstream(&next.text, &next_text_size);
    return next_text;
}

void show(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vfprintf(text(), format, arguments);
    va_end(arguments);
    fputc(' ', text());
}

void show_bytes(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        fprintf(text(), "%02x", ((const uint8_t *)bytes)[i]);
    show("(%zu)", size);
}

void show_names(const OSSL_PARAM *params)
{
    for (const OSSL_PARAM *param = params; param && param->key; param++)
        show("%s:%u:%zu", param->key, param->data_type, param->data_size);
}

void show_values(const OSSL_PARAM *params)
{
    for (const OSSL_PARAM *param = params; param && param->key; param++) {
        show("%s:%u =", param->key, param->data_type);
        if (param->data_type == OSSL_PARAM_UTF8_STRING)
            show("%.*s", (int)param->data_size, (const char *)param->data);
        else
            show_bytes(param->data, param->data_size);
    }
}

void show_der(int (*write)(const EVP_PKEY *, unsigned char **), const EVP_PKEY *key)
{
    uint8_t *der = NULL;
    int size = write(key, &der);

    show_bytes(der, size > 0 ? (size_t)size : 0);
    OPENSSL_free(der);
}

void allow_no_explanation(void)
{
    next.is_strict = true;
}

void expect_difference(int our_result)
{
    next.is_listed = true;
    next.listed_result = our_result;
}

int observe(int result, const char *label, ...)
{
    size_t used = (size_t)snprintf(next.label, sizeof next.label, "%s: ", topic);
    unsigned long code;
    const char *data;
    va_list arguments;

    va_start(arguments, label);
    vsnprintf(next.label + used, sizeof next.label - used, label, arguments);
    va_end(arguments);
    fclose(text());
    next_text = NULL;
    next.result = result;
    while ((code = ERR_get_error_all(NULL, NULL, NULL, &data, NULL))) {
        next.errors[next.error_count].code = code;
        next.errors[next.error_count++].is_ours = strncmp(data, "curvesmith: ", 12) == 0;
    }
    if ((written.count & (written.count - 1)) == 0) {
        struct entry *entries = realloc(written.entries, (2 * written.count + 1) * sizeof next);

        assert_non_null(entries);
        written.entries = entries;
    }
    written.entries[written.count++] = next;
    next = (struct entry){0};
    return result;
}

static void observe_one(param_getter *get, void *object, OSSL_PARAM param)
{
    OSSL_PARAM params[] = {param, OSSL_PARAM_END};
    int result = get(object, params);

    if (result > 0 && OSSL_PARAM_modified(params)) {
        const void *const *pointer = param.data;

        show("size %zu of %zu", params->return_size, params->data_size);
        if (param.data && params->return_size <= param.data_size)
            show_bytes(param.data_type == OSSL_PARAM_OCTET_PTR ? *pointer : param.data,
                       params->return_size);
    }
    observe(result, "get %s as type %u in %zu bytes", param.key, param.data_type, param.data_size);
}

void observe_getting(param_getter *get, void *object, const char *name)
{
    static const struct {
        unsigned type;
        size_t size;
    } requests[] = {
        {OSSL_PARAM_INTEGER, sizeof(int)}, {OSSL_PARAM_UNSIGNED_INTEGER, sizeof(size_t)},
        {OSSL_PARAM_UNSIGNED_INTEGER, 0},  {OSSL_PARAM_UNSIGNED_INTEGER, 80},
        {OSSL_PARAM_UTF8_STRING, 0},       {OSSL_PARAM_UTF8_STRING, 2},
        {OSSL_PARAM_UTF8_STRING, 80},      {OSSL_PARAM_OCTET_STRING, 0},
        {OSSL_PARAM_OCTET_STRING, 2},      {OSSL_PARAM_OCTET_STRING, 160},
        {OSSL_PARAM_OCTET_PTR, 160},
    };

    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        uint64_t buffer[20] = {0};

        /* OpenSSL writes a point's bytes whatever the type, and only we give `priv` as octets. */
        if (!(requests[i].type == OSSL_PARAM_OCTET_PTR && strcmp(name, "encoded-pub-key") == 0) &&
            !(requests[i].type == OSSL_PARAM_OCTET_STRING && strcmp(name, "priv") == 0))
            observe_one(get, object,
                        (OSSL_PARAM)OSSL_PARAM_DEFN(name, requests[i].type,
                                                    requests[i].size ? buffer : NULL,
                                                    requests[i].size));
    }
}

void observe_writing(const EVP_PKEY *key, int selection, const struct format *format)
{
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, selection, format->type, format->structure, NULL);
    uint8_t *bytes = NULL;
    size_t size = 0;
    int result = OSSL_ENCODER_to_data(encoder, &bytes, &size);

    show_bytes(bytes, size);
    observe(result, "writing %x as %s, %s", selection, format->type,
            format->structure ? format->structure : "any");
    OPENSSL_free(bytes);
    OSSL_ENCODER_CTX_free(encoder);
}

void observe_deriving(EVP_PKEY_CTX *context, int room)
{
    uint8_t secret[128];
    size_t size = room < 0 ? 0 : (size_t)room;
    int result = EVP_PKEY_derive(context, room < 0 ? NULL : secret, &size);

    if (result > 0)
        show_bytes(secret, room < 0 ? 0 : size);
    show("%zu", result > 0 ? size : 0);
    observe(result, "deriving into %d bytes", room);
}

void observe_each_room(EVP_PKEY_CTX *context)
{
    static const int rooms[] = {128, -1, 0, 7};

    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        observe_deriving(context, rooms[i]);
}

void observe_deriving_a_key(ossl_unused EVP_PKEY_CTX *context)
{
#if OPENSSL_VERSION_PREREQ(3, 6)
    const uint8_t *bytes = NULL;
    size_t size = 0;

    assert_int_equal(EVP_PKEY_derive(context, NULL, &size), 1);

    EVP_SKEY *secret = EVP_PKEY_derive_SKEY(context, NULL, "GENERIC-SECRET", NULL, size, NULL);
    assert_true(!ERR_peek_error() || ERR_GET_REASON(ERR_peek_error()) == ERR_R_UNSUPPORTED);
    expect_difference(true);
    observe(secret != NULL, "deriving a symmetric key");
    assert_true(secret && EVP_SKEY_get0_raw_key(secret, &bytes, &size));
    show_bytes(bytes, size);
    observe(1, "its value");
    EVP_SKEY_free(secret);
#endif
}

static bool have_same_errors(const struct entry *theirs, const struct entry *our)
{
    size_t matched = 0;

    for (size_t i = 0; i < our->error_count; i++) {
        if (matched < theirs->error_count && our->errors[i].code == theirs->errors[matched].code)
            matched++;
        else if (!our->errors[i].is_ours || our->result > 0 || our->is_strict)
            return false;
    }
    return matched == theirs->error_count;
}

static bool is_as_expected(const struct entry *theirs, const struct entry *our)
{
    bool is_same = theirs->result == our->result && strcmp(theirs->text, our->text) == 0 &&
                   have_same_errors(theirs, our);

    return our->is_listed ? !is_same && our->result == our->listed_result : is_same;
}

static void print_entry(const char *side, const struct entry *entry)
{
    fprintf(stderr, "  %s: %d %.900s", side, entry->result, entry->text);
    for (size_t i = 0; i < entry->error_count; i++) {
        char error[160];

        ERR_error_string_n(entry->errors[i].code, error, sizeof error);
        fprintf(stderr, "\n      %s", error);
    }
    fputc('\n', stderr);
}

static struct transcript take_down(scenario *play, OSSL_LIB_CTX *libctx, const void *subject)
{
    char first_topic[sizeof topic];

    memcpy(first_topic, topic, sizeof topic);
    written = (struct transcript){0};
    ERR_clear_error();
    catch_stderr();
    play(libctx, subject);
    release_stderr();
    memcpy(topic, first_topic, sizeof topic);
    return written;
}

static void free_transcript(struct transcript *transcript)
{
    for (size_t i = 0; i < transcript->count; i++)
        free(transcript->entries[i].text);
    free(transcript->entries);
}

void compare_with_stock(scenario *play, const void *subject)
{
    struct transcript theirs = take_down(play, stock, subject),
                      our = take_down(play, ours, subject);
    size_t differences = 0, i = 0;

    for (; i < theirs.count && i < our.count; i++) {
        const struct entry *their_entry = &theirs.entries[i], *our_entry = &our.entries[i];

        if (strcmp(their_entry->label, our_entry->label) != 0)
            break;
        if (is_as_expected(their_entry, our_entry) || differences++ >= REPORTS_MAX)
            continue;
        fprintf(stderr, "%s%s\n", our_entry->label, our_entry->is_listed ? " (as listed?)" : "");
        print_entry("stock", their_entry);
        print_entry("ours", our_entry);
    }
    bool is_whole = i > 0 && i == theirs.count && i == our.count;
    free_transcript(&theirs);
    free_transcript(&our);
    if (differences > 0 || !is_whole)
        fail_msg("%zu differences in %zu entries%s", differences, i,
                 is_whole ? "" : ", after which the two took different steps");
}

/* A scenario that fails leaves stderr caught, and CMocka has yet to say why. */
static int give_stderr_back(void **state)
{
    (void)state;
    catch_stderr();
    release_stderr();
    return 0;
}

int run_differential(struct CMUnitTest *tests, size_t count, const char *settings)
{
    const enum backend backends[] = {backend_best(), BACKEND_PORTABLE};
    int failures = 0;

    for (size_t i = 0; i < count; i++)
        tests[i].teardown_func = give_stderr_back;
    stock = context_without();
    /* OpenSSL's binary fields and deprecated functions use the global context. */
    OSSL_PROVIDER *global = OSSL_PROVIDER_load(NULL, "default");
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        tested_backend = backends[i];
        ours = context_with("backend = %s\n%s", backend_name(tested_backend), settings);
        failures += _cmocka_run_group_tests(backend_name(tested_backend), tests, count, NULL, NULL);
        OSSL_LIB_CTX_free(ours);
    }
    OSSL_PROVIDER_unload(global);
    OSSL_LIB_CTX_free(stock);
    return failures;
}
