/* Differential tests. A scenario runs once with OpenSSL alone and once with us preferred, and
 * writes down what a program would see. The two transcripts must agree, entry by entry. */
#ifndef TEST_SUPPORT_TRANSCRIPT_H
#define TEST_SUPPORT_TRANSCRIPT_H

#include "provider/core/versions.h"
#include "test/support/evp.h"

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

typedef void scenario(OSSL_LIB_CTX *libctx, const void *subject);

/* The library context with OpenSSL alone, and the one that prefers us. */
OSSL_LIB_CTX *stock_context(void);
OSSL_LIB_CTX *our_context(void);

/* Runs the tests with these settings of ours, under the CPU's best backend and under `portable`,
 * which hands other curves to OpenSSL. Returns the number of failures. */
int run_differential(struct CMUnitTest *tests, size_t count, const char *settings);

/* Fails the test if the transcripts differ. caught_stderr() then has the start of our trace. */
void compare_with_stock(scenario *play, const void *subject);

/* Names what the following entries are about. */
PRINTF_LIKE(1) void set_topic(const char *format, ...);

/* These add to the next entry. */
PRINTF_LIKE(1) void show(const char *format, ...);
void show_bytes(const void *bytes, size_t size);
void show_names(const OSSL_PARAM *params);
void show_values(const OSSL_PARAM *params);
void show_der(int (*write)(const EVP_PKEY *, unsigned char **), const EVP_PKEY *key);

/* Ends an entry with a call's result and the error queue, which it clears. Returns `result`.
 * Where the call fails on both sides, ours may add errors that explain why. */
PRINTF_LIKE(2) int observe(int result, const char *label, ...);

/* The next entry allows no such errors, since programs take any for a fault of their own. */
void allow_no_explanation(void);

/* The next entry is one of "What differs" in docs/replacing-ec*.md. It must differ, and our result
 * must be this one. */
void expect_difference(int our_result);

/* Asks for one parameter as each type, for its size, and with too little room. */
typedef int param_getter(void *object, OSSL_PARAM *params);
void observe_getting(param_getter *get, void *object, const char *name);

struct format {
    const char *type, *structure;
};

void observe_writing(const EVP_PKEY *key, int selection, const struct format *format);

/* A room of -1 asks for the size. The second tries that, and ample, no and too little room. */
void observe_deriving(EVP_PKEY_CTX *context, int room);
void observe_each_room(EVP_PKEY_CTX *context);

/* With EVP_PKEY_derive_SKEY(), where OpenSSL has it. The context must be able to derive. */
void observe_deriving_a_key(EVP_PKEY_CTX *context);

#endif
