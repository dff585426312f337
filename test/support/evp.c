#include "test/support/evp.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/provider.h>

#include "field/ct.h"
#include "provider/provider.h"

static unsigned rfc6979 = 1;
const OSSL_PARAM deterministic_nonce[] = {OSSL_PARAM_uint("nonce-type", &rfc6979), OSSL_PARAM_END};

struct blob blob_of(const void *bytes, size_t size)
{
    struct blob blob = {.size = size};

    assert_in_range(size, 0, sizeof blob.bytes);
    memcpy(blob.bytes, bytes, size);
    return blob;
}

struct blob blob_from_hex(const char *hex)
{
    struct blob blob = {0};

    assert_true(OPENSSL_hexstr2buf_ex(blob.bytes, sizeof blob.bytes, &blob.size, hex, '\0'));
    return blob;
}

void assert_blob_equal(struct blob actual, const void *bytes, size_t size)
{
    if (actual.size == 0)
        ERR_print_errors_fp(stderr);
    assert_int_not_equal(actual.size, 0);
    assert_int_equal(actual.size, size);
    assert_memory_equal(actual.bytes, bytes, size);
}

static FILE *catcher;
static int real_stderr;
static char caught[4096];

static bool is_left_alone;

void leave_stderr_alone(void)
{
    is_left_alone = true;
}

void catch_stderr(void)
{
    if (is_left_alone)
        return;
    if (!catcher) {
        catcher = tmpfile();
        real_stderr = dup(STDERR_FILENO);
    }
    assert_non_null(catcher);
    assert_int_equal(lseek(fileno(catcher), 0, SEEK_SET), 0);
    dup2(fileno(catcher), STDERR_FILENO);
}

void release_stderr(void)
{
    if (is_left_alone)
        return;

    size_t written = (size_t)lseek(STDERR_FILENO, 0, SEEK_CUR);

    dup2(real_stderr, STDERR_FILENO);
    if (written >= sizeof caught)
        written = sizeof caught - 1;
    assert_int_equal(pread(fileno(catcher), caught, written, 0), written);
    caught[written] = '\0';
}

const char *caught_stderr(void)
{
    return caught;
}

const char *traced_backend(const char *operation, const char *curve)
{
    static char backend[32];
    char start[128];
    int length = snprintf(start, sizeof start, "curvesmith: %s %s ", operation, curve);
    const char *line = strstr(caught, start);

    if (!line || sscanf(line + length, "%31s", backend) != 1)
        fail_msg("no \"%s\" in the trace: %s", start, caught);
    return backend;
}

static bool status_lists(const OSSL_PROVIDER *provider, const char *key, const char *item)
{
    char list[4096] = "", *rest = list;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_string(key, list, sizeof list), OSSL_PARAM_END};

    assert_true(OSSL_PROVIDER_get_params(provider, request));
    for (const char *next; (next = strsep(&rest, ","));)
        if (strcmp(next, item) == 0)
            return true;
    return false;
}

bool is_delegated(OSSL_LIB_CTX *libctx, const char *curve, const char *operation)
{
    EVP_KEYMGMT *keymgmt =
        EVP_KEYMGMT_fetch(libctx, ecx_facts_of(curve) ? curve : "EC", "provider=curvesmith");
    char item[64];

    assert_non_null(keymgmt);
    snprintf(item, sizeof item, "%s %s", curve, operation);

    const OSSL_PROVIDER *provider = EVP_KEYMGMT_get0_provider(keymgmt);
    bool is_listed = status_lists(provider, "delegated-curves", curve) ||
                     status_lists(provider, "delegated-operations", item);
    EVP_KEYMGMT_free(keymgmt);
    return is_listed;
}

void assert_error_says(const char *text)
{
    const char *data;
    char seen[1024] = "";

    while (ERR_get_error_all(NULL, NULL, NULL, &data, NULL))
        OPENSSL_strlcat(seen, data, sizeof seen);
    if (!strstr(seen, text))
        fail_msg("no error says \"%s\": %s", text, seen);
}

void write_temporary(char path[sizeof TEMPORARY_PATH], const char *text)
{
    memcpy(path, TEMPORARY_PATH, sizeof TEMPORARY_PATH);
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
}

#define STOCK "default = stock\n"
#define OURS "curvesmith = ours\n[ours]\nactivate = 1\ntrace = yes\n"

static OSSL_LIB_CTX *configured(const char *providers)
{
    static OSSL_PROVIDER *nothing;
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();
    char path[sizeof TEMPORARY_PATH], text[2048];

    if (!nothing) {
        OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
        nothing = OSSL_PROVIDER_load(NULL, "null");
        OSSL_PROVIDER_unload(nothing); /* which does not bring the default provider back */
    }
    snprintf(text, sizeof text,
             "openssl_conf = init\n[init]\nproviders = providers\n[stock]\nactivate = 1\n"
             "[providers]\n%s\n",
             providers);
    write_temporary(path, text);
    assert_true(OSSL_PROVIDER_add_builtin(libctx, "curvesmith", curvesmith_provider_init));
    catch_stderr();
    int loaded = OSSL_LIB_CTX_load_config(libctx, path);
    release_stderr();
    unlink(path);
    assert_true(loaded);
    return libctx;
}

OSSL_LIB_CTX *context_with(const char *settings, ...)
{
    char text[1024] = STOCK OURS;
    va_list arguments;

    va_start(arguments, settings);
    vsnprintf(text + strlen(text), sizeof text - strlen(text), settings, arguments);
    va_end(arguments);

    OSSL_LIB_CTX *libctx = configured(text);
    assert_true(OSSL_PROVIDER_available(libctx, "curvesmith"));
    assert_true(EVP_set_default_properties(libctx, "?provider=curvesmith"));
    return libctx;
}

OSSL_LIB_CTX *context_without(void)
{
    return configured(STOCK);
}

OSSL_LIB_CTX *context_alone(const char *settings)
{
    char text[1024] = OURS;

    OPENSSL_strlcat(text, settings, sizeof text);
    return configured(text);
}

const struct ecx_type_facts ecx_facts[] = {
    {"X25519", 32, false}, {"X448", 56, false}, {"ED25519", 32, true}, {"ED448", 57, true}};

const struct ecx_type_facts fourq_facts[] = {{"fourq", 32, false}, {"schnorrq", 32, true}};

const struct ecx_type_facts *ecx_facts_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(ecx_facts); i++)
        if (strcmp(name, ecx_facts[i].name) == 0)
            return &ecx_facts[i];
    for (size_t i = 0; i < COUNT_OF(fourq_facts); i++)
        if (strcmp(name, fourq_facts[i].name) == 0)
            return &fourq_facts[i];
    return NULL;
}

/* The type that a name stands for, and the `group` parameter of an EC key. */
static const char *split_name(const char *name, OSSL_PARAM *group)
{
    if (strncmp(name, "EC:", 3) != 0)
        return name;
    *group = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)name + 3, 0);
    return "EC";
}

EVP_PKEY *generate_key(OSSL_LIB_CTX *libctx, const char *name)
{
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(libctx, split_name(name, params), NULL);
    EVP_PKEY *key = NULL;

    catch_stderr();
    if (context && EVP_PKEY_keygen_init(context) > 0 && EVP_PKEY_CTX_set_params(context, params))
        EVP_PKEY_generate(context, &key);
    release_stderr();
    EVP_PKEY_CTX_free(context);
    return key;
}

EVP_PKEY *import_selected(OSSL_LIB_CTX *libctx, const char *type, int selection,
                          const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(libctx, type, NULL);
    EVP_PKEY *key = NULL;

    assert_int_equal(EVP_PKEY_fromdata_init(context), 1);
    if (EVP_PKEY_fromdata(context, &key, selection, (OSSL_PARAM *)params) <= 0) {
        EVP_PKEY_free(key);
        key = NULL;
    }
    EVP_PKEY_CTX_free(context);
    return key;
}

EVP_PKEY *import_params(OSSL_LIB_CTX *libctx, const char *type, OSSL_PARAM *params)
{
    return import_selected(libctx, type, EVP_PKEY_KEYPAIR, params);
}

EVP_PKEY *import_key(OSSL_LIB_CTX *libctx, const char *name, OSSL_PARAM part)
{
    OSSL_PARAM params[] = {part, OSSL_PARAM_END, OSSL_PARAM_END};

    return import_params(libctx, split_name(name, &params[1]), params);
}

EVP_PKEY *import_raw(OSSL_LIB_CTX *libctx, const char *type, const char *half, struct blob bytes)
{
    return import_key(libctx, type, OCTETS_PARAM(half, bytes));
}

EVP_PKEY *decode_key(OSSL_LIB_CTX *libctx, const void *bytes, size_t size)
{
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *decoder =
        OSSL_DECODER_CTX_new_for_pkey(&key, NULL, NULL, NULL, 0, libctx, NULL);
    const unsigned char *next = bytes;

    catch_stderr();
    OSSL_DECODER_from_data(decoder, &next, &size);
    release_stderr();
    OSSL_DECODER_CTX_free(decoder);
    return key;
}

EVP_PKEY *receive_share(const EVP_PKEY *own, const uint8_t *bytes, size_t size)
{
    EVP_PKEY *peer = EVP_PKEY_new();

    assert_int_equal(EVP_PKEY_copy_parameters(peer, own), 1);
    if (EVP_PKEY_set1_encoded_public_key(peer, bytes, size) > 0)
        return peer;
    EVP_PKEY_free(peer);
    return NULL;
}

static struct blob empty_blob(void)
{
    return (struct blob){.size = sizeof((struct blob *)NULL)->bytes};
}

/* Ends an operation that catch_stderr() began. */
static struct blob outcome(struct blob *blob, bool succeeded, EVP_PKEY_CTX *context)
{
    release_stderr();
    EVP_PKEY_CTX_free(context);
    if (!succeeded)
        blob->size = 0;
    return *blob;
}

struct blob encode_key(const EVP_PKEY *key, int selection, const char *type, const char *structure)
{
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, selection, type, structure, NULL);
    struct blob blob = {0};
    unsigned char *bytes = NULL;
    size_t size = 0;

    if (OSSL_ENCODER_to_data(encoder, &bytes, &size))
        blob = blob_of(bytes, size);
    OPENSSL_free(bytes);
    OSSL_ENCODER_CTX_free(encoder);
    return blob;
}

struct blob private_der(const EVP_PKEY *key)
{
    return encode_key(key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo");
}

struct blob public_der(const EVP_PKEY *key)
{
    return encode_key(key, EVP_PKEY_PUBLIC_KEY, "DER", "SubjectPublicKeyInfo");
}

struct blob get_octets(const EVP_PKEY *key, const char *name)
{
    struct blob blob = {0};

    EVP_PKEY_get_octet_string_param(key, name, blob.bytes, sizeof blob.bytes, &blob.size);
    return blob;
}

static EVP_PKEY_CTX *begin(OSSL_LIB_CTX *libctx, EVP_PKEY *key)
{
    assert_non_null(key);
    catch_stderr();
    return EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
}

struct blob derive(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer, const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *context = begin(libctx, key);
    struct blob secret = empty_blob();

    return outcome(&secret,
                   EVP_PKEY_derive_init_ex(context, params) > 0 &&
                       EVP_PKEY_derive_set_peer(context, peer) > 0 &&
                       EVP_PKEY_derive(context, secret.bytes, &secret.size) > 0,
                   context);
}

struct blob encapsulate(OSSL_LIB_CTX *libctx, EVP_PKEY *key, struct blob *ciphertext)
{
    EVP_PKEY_CTX *context = begin(libctx, key);
    struct blob secret = empty_blob();

    *ciphertext = empty_blob();
    return outcome(&secret,
                   EVP_PKEY_encapsulate_init(context, NULL) > 0 &&
                       EVP_PKEY_encapsulate(context, ciphertext->bytes, &ciphertext->size,
                                            secret.bytes, &secret.size) > 0,
                   context);
}

struct blob decapsulate(OSSL_LIB_CTX *libctx, EVP_PKEY *key, struct blob ciphertext)
{
    EVP_PKEY_CTX *context = begin(libctx, key);
    struct blob secret = empty_blob();

    return outcome(&secret,
                   EVP_PKEY_decapsulate_init(context, NULL) > 0 &&
                       EVP_PKEY_decapsulate(context, secret.bytes, &secret.size, ciphertext.bytes,
                                            ciphertext.size) > 0,
                   context);
}

struct blob sign(OSSL_LIB_CTX *libctx, EVP_PKEY *key, const char *digest, struct blob input,
                 const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *raw = begin(libctx, key);
    EVP_MD_CTX *hashing = EVP_MD_CTX_new();
    struct blob der = empty_blob();
    bool is_signed =
        digest ? hashing &&
                     EVP_DigestSignInit_ex(hashing, NULL, *digest ? digest : NULL, libctx, NULL,
                                           key, params) > 0 &&
                     EVP_DigestSign(hashing, der.bytes, &der.size, input.bytes, input.size) > 0
               : EVP_PKEY_sign_init_ex(raw, params) > 0 &&
                     EVP_PKEY_sign(raw, der.bytes, &der.size, input.bytes, input.size) > 0;

    EVP_MD_CTX_free(hashing);
    return outcome(&der, is_signed, raw);
}

struct blob eddsa_hash(OSSL_LIB_CTX *libctx, size_t key_bytes, struct blob first,
                       struct blob second)
{
    struct blob hash = {.size = 2 * key_bytes};
    bool is_448 = hash.size > 64;
    EVP_MD *digest = EVP_MD_fetch(libctx, is_448 ? "SHAKE256" : "SHA512", NULL);
    EVP_MD_CTX *state = EVP_MD_CTX_new();

    assert_true(EVP_DigestInit_ex2(state, digest, NULL) &&
                EVP_DigestUpdate(state, first.bytes, first.size) &&
                EVP_DigestUpdate(state, second.bytes, second.size) &&
                (is_448 ? EVP_DigestFinalXOF(state, hash.bytes, hash.size)
                        : EVP_DigestFinal_ex(state, hash.bytes, NULL)));
    EVP_MD_CTX_free(state);
    EVP_MD_free(digest);
    return hash;
}

int verify(OSSL_LIB_CTX *libctx, EVP_PKEY *key, const char *digest, struct blob input,
           struct blob signature, const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *raw = begin(libctx, key);
    EVP_MD_CTX *hashing = EVP_MD_CTX_new();
    int verdict = -2;

    if (digest && hashing &&
        EVP_DigestVerifyInit_ex(hashing, NULL, *digest ? digest : NULL, libctx, NULL, key, params) >
            0)
        verdict =
            EVP_DigestVerify(hashing, signature.bytes, signature.size, input.bytes, input.size);
    else if (!digest && EVP_PKEY_verify_init_ex(raw, params) > 0)
        verdict = EVP_PKEY_verify(raw, signature.bytes, signature.size, input.bytes, input.size);
    release_stderr();
    EVP_MD_CTX_free(hashing);
    EVP_PKEY_CTX_free(raw);
    return verdict;
}
