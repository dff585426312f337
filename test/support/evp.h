/* The provider as a program sees it: built in, configured by a file, and used through EVP. */
#ifndef TEST_SUPPORT_EVP_H
#define TEST_SUPPORT_EVP_H

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include "test/support/support.h"

/* Empty after a failure. */
struct blob {
    uint8_t bytes[2048];
    size_t size;
};

struct blob blob_of(const void *bytes, size_t size);
struct blob blob_from_hex(const char *hex);
void assert_blob_equal(struct blob actual, const void *bytes, size_t size);

#define TEXT_PARAM(name, text) OSSL_PARAM_construct_utf8_string(name, (char *)(text), 0)
#define OCTETS_PARAM(name, blob)                                                                   \
    OSSL_PARAM_construct_octet_string(name, (void *)(blob).bytes, (blob).size)
#define NUMBER_PARAM(name, blob) OSSL_PARAM_construct_BN(name, (void *)(blob).bytes, (blob).size)
#define INT_PARAM(name, value) OSSL_PARAM_construct_int(name, &(int){value})

/* Writes a new temporary file, which the caller removes. */
#define TEMPORARY_PATH "/tmp/curvesmith-XXXXXX"
void write_temporary(char path[sizeof TEMPORARY_PATH], const char *text);

/* A library context with the default provider and ours, which it prefers and which traces. The
 * lines of `settings` are a printf format. The global context is left with no algorithms, so
 * anything done there fails. */
__attribute__((format(printf, 1, 2))) OSSL_LIB_CTX *context_with(const char *settings, ...);

/* The same with the default provider alone. */
OSSL_LIB_CTX *context_without(void);

/* And with ours alone. */
OSSL_LIB_CTX *context_alone(const char *settings);

/* X25519 and its siblings. Each follows or precedes its like on the other curve. */
extern const struct ecx_type_facts {
    const char *name;
    size_t bytes;
    bool signs;
} ecx_facts[4], fourq_facts[2]; /* whose keys are raw bytes too */

/* Among both. NULL for any other name. */
const struct ecx_type_facts *ecx_facts_of(const char *name);

/* Skips the test unless this OpenSSL has it. */
#define need_mlkem()                                                                               \
    (OpenSSL_version_num() >= 0x30500000 ? (void)0 : skip_because("ML-KEM needs OpenSSL 3.5"))

/* The name is a key type's, or "EC:" and a curve's. These return NULL on failure. */
EVP_PKEY *generate_key(OSSL_LIB_CTX *libctx, const char *name);
EVP_PKEY *import_key(OSSL_LIB_CTX *libctx, const char *name, OSSL_PARAM part);
EVP_PKEY *import_params(OSSL_LIB_CTX *libctx, const char *type, OSSL_PARAM *params);
EVP_PKEY *import_selected(OSSL_LIB_CTX *libctx, const char *type, int selection,
                          const OSSL_PARAM *params);
EVP_PKEY *import_raw(OSSL_LIB_CTX *libctx, const char *type, const char *half, struct blob bytes);
EVP_PKEY *decode_key(OSSL_LIB_CTX *libctx, const void *bytes, size_t size);

/* As libssl takes a peer's key share. */
EVP_PKEY *receive_share(const EVP_PKEY *own, const uint8_t *bytes, size_t size);

struct blob encode_key(const EVP_PKEY *key, int selection, const char *type, const char *structure);
struct blob private_der(const EVP_PKEY *key);
struct blob public_der(const EVP_PKEY *key);
struct blob get_octets(const EVP_PKEY *key, const char *name);

struct blob derive(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer, const OSSL_PARAM *params);
struct blob encapsulate(OSSL_LIB_CTX *libctx, EVP_PKEY *key, struct blob *ciphertext);
struct blob decapsulate(OSSL_LIB_CTX *libctx, EVP_PKEY *key, struct blob ciphertext);

/* Without a digest's name, `input` is the digest. EdDSA takes a message and the empty name. */
struct blob sign(OSSL_LIB_CTX *libctx, EVP_PKEY *key, const char *digest, struct blob input,
                 const OSSL_PARAM *params);
int verify(OSSL_LIB_CTX *libctx, EVP_PKEY *key, const char *digest, struct blob input,
           struct blob signature, const OSSL_PARAM *params);

extern const OSSL_PARAM deterministic_nonce[];

/* The hash of the two that EdDSA uses with keys of that size. It is twice as long. */
struct blob eddsa_hash(OSSL_LIB_CTX *libctx, size_t key_bytes, struct blob first,
                       struct blob second);

/* The functions above catch what they print on stderr. So does any code between these two. */
void catch_stderr(void);
void release_stderr(void);
const char *caught_stderr(void);

/* Ends that for good. It is not safe in threads, and would hide a sanitizer's report. */
void leave_stderr_alone(void);

/* The backend that the last of them traced for this operation. Fails the test if there is none. */
const char *traced_backend(const char *operation, const char *curve);
#define assert_computed(operation, curve)                                                          \
    assert_string_not_equal(traced_backend(operation, curve), "default")

/* Whether the provider's status says that OpenSSL does this operation, on a standard curve as the
 * trace names it, or on X25519 or a sibling. "keygen" tells who holds the keys. */
bool is_delegated(OSSL_LIB_CTX *libctx, const char *curve, const char *operation);

/* Some error on the queue has this text. Clears the queue. */
void assert_error_says(const char *text);

#endif
