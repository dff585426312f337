/* X25519, X448 and EdDSA, through OpenSSL alone and through us. test/unit/edwards*.c have the
 * points and scalars on which implementations disagree. */
#include <openssl/x509.h>

#include "curve/scheme/eddsa.h"
#include "test/support/ecx_specimens.h"

#define HAS_MESSAGES (OPENSSL_VERSION_NUMBER >= 0x30400000)

static const uint8_t message[64] = "a message, or what passes for its digest";

static int get_params(void *context, OSSL_PARAM *params)
{
    return EVP_PKEY_CTX_get_params(context, params);
}

static void observe_parameters(EVP_PKEY_CTX *context)
{
    static const char *const names[] = {"algorithm-id", "instance", "context-string", "digest"};
    const OSSL_PARAM unknown[] = {TEXT_PARAM("kdf-type", "X963KDF"), OSSL_PARAM_END};

    show_names(EVP_PKEY_CTX_gettable_params(context));
    show("and");
    show_names(EVP_PKEY_CTX_settable_params(context));
    observe(EVP_PKEY_CTX_set_params(context, unknown), "the lists, and an unknown parameter");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        observe_getting(get_params, context, names[i]);
}

static void pair_each_kind(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ecx_specimen *specimen = subject;
    const OSSL_PARAM ignored[] = {TEXT_PARAM("kdf-type", "X963KDF"), OSSL_PARAM_END};
    const struct blob low_order = {{1}, specimen->public_half.size};
    EVP_PKEY *peers[ECX_KINDS + 2];

    for (enum ecx_kind kind = 0; kind < ECX_KINDS; kind++)
        peers[kind] = ecx_key_of(libctx, specimen, kind);
    peers[ECX_KINDS] = import_raw(libctx, specimen->type, "pub", low_order);
    peers[ECX_KINDS + 1] = EVP_PKEY_Q_keygen(libctx, NULL, specimen->other_type);
    for (enum ecx_kind kind = 0; kind < ECX_KINDS; kind++) {
        EVP_PKEY *key = ecx_key_of(libctx, specimen, kind);
        EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

        observe(EVP_PKEY_sign_init(context), "starting to sign");
        observe(EVP_PKEY_derive_init_ex(context, ignored), "starting");
        observe_parameters(context);
        observe_each_room(context);
        for (size_t i = COUNT_OF(peers); i-- > 0;) {
            observe(EVP_PKEY_derive_set_peer(context, peers[i]), "checked peer %zu", i);
            observe(EVP_PKEY_derive_set_peer_ex(context, peers[i], 0), "peer %zu", i);
            observe_deriving(context, 128);
        }
        if (kind == ECX_PAIR)
            observe_deriving_a_key(context);

        EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(context);
        EVP_PKEY_CTX_free(context);
        EVP_PKEY_free(key);
        observe_each_room(copy);
        EVP_PKEY_CTX_free(copy);
    }
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        EVP_PKEY_free(peers[i]);
}

static void test_deriving(ossl_unused void **state)
{
    compare_on_types(XDH_TYPES, pair_each_kind, "derive");
}

/* The ways to start. All but the first two need OpenSSL 3.4. */
enum way { BY_DIGEST_CONTEXT, BY_KEY_CONTEXT, BY_NAME, AS_MESSAGE, WAYS };

/* One direction of a signature. It works through `whole`, if it has that. */
struct operation {
    EVP_MD_CTX *whole;
    EVP_PKEY_CTX *context;
};

struct plan {
    OSSL_LIB_CTX *libctx;
    EVP_PKEY *key;
    enum way way;
    EVP_SIGNATURE *algorithm;
    const OSSL_PARAM *params;
};

static int start(struct operation *operation, const struct plan *plan, bool signs)
{
    if (plan->way == BY_DIGEST_CONTEXT)
        return (signs ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(
            operation->whole = EVP_MD_CTX_new(), &operation->context, NULL, plan->libctx, NULL,
            plan->key, plan->params);

    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(plan->libctx, plan->key, NULL);
    *operation = (struct operation){NULL, context};
#if HAS_MESSAGES
    if (plan->way == BY_NAME)
        return (signs ? EVP_PKEY_sign_init_ex2 : EVP_PKEY_verify_init_ex2)(context, plan->algorithm,
                                                                           plan->params);
    if (plan->way == AS_MESSAGE)
        return (signs ? EVP_PKEY_sign_message_init
                      : EVP_PKEY_verify_message_init)(context, plan->algorithm, plan->params);
#endif
    return (signs ? EVP_PKEY_sign_init_ex : EVP_PKEY_verify_init_ex)(context, plan->params);
}

static void stop(struct operation *operation)
{
    if (operation->whole)
        EVP_MD_CTX_free(operation->whole);
    else
        EVP_PKEY_CTX_free(operation->context);
}

/* Each call works on a copy, since newer versions let a context finish only once. */
static struct operation copy_of(const struct operation *operation)
{
    struct operation copy = {0};

    if (operation->whole)
        assert_true(EVP_MD_CTX_copy_ex(copy.whole = EVP_MD_CTX_new(), operation->whole));
    else
        assert_non_null(copy.context = EVP_PKEY_CTX_dup(operation->context));
    return copy;
}

/* A room of -1 asks for the size. The signature has zeros where it was not written. */
static struct blob observe_signing(const struct operation *operation, int room, size_t size)
{
    struct operation copy = copy_of(operation);
    struct blob signature = {.size = room < 0 ? 0 : (size_t)room};
    uint8_t *out = room < 0 ? NULL : signature.bytes;
    int result = copy.whole ? EVP_DigestSign(copy.whole, out, &signature.size, message, size)
                            : EVP_PKEY_sign(copy.context, out, &signature.size, message, size);

    show_bytes(signature.bytes, result > 0 ? signature.size : 0);
    observe(result, "signing %zu bytes into %d", size, room);
    stop(&copy);
    return signature;
}

static int observe_verifying(const struct operation *operation, const struct blob *signature,
                             size_t size)
{
    struct operation copy = copy_of(operation);
    int result =
        copy.whole
            ? EVP_DigestVerify(copy.whole, signature->bytes, signature->size, message, size)
            : EVP_PKEY_verify(copy.context, signature->bytes, signature->size, message, size);

    allow_no_explanation();
    observe(result, "verifying %zu bytes with %zu", size, signature->size);
    stop(&copy);
    return result;
}

static void sign_and_verify(const struct plan *plan, bool is_thorough)
{
    int full = EVP_PKEY_get_size(plan->key);
    struct blob signature = {.size = (size_t)full};
    struct operation signer, verifier;

    if (observe(start(&signer, plan, true), "starting to sign") > 0) {
        signature = observe_signing(&signer, full, sizeof message);
        signature.size = (size_t)full;
        if (is_thorough) {
            observe_parameters(signer.context);
            observe_signing(&signer, -1, sizeof message);
            observe_signing(&signer, full - 1, sizeof message);
            observe_signing(&signer, full + 1, 0);
        }
    }
    if (observe(start(&verifier, plan, false), "starting to verify") > 0) {
        observe_verifying(&verifier, &signature, sizeof message);
        if (is_thorough) {
            observe_verifying(&verifier, &signature, sizeof message - 1);
            signature.size++;
            observe_verifying(&verifier, &signature, sizeof message);
            signature.size = 0;
            observe_verifying(&verifier, &signature, sizeof message - 1);
        }
    }
    stop(&signer);
    stop(&verifier);
}

static void sign_with_each_kind(OSSL_LIB_CTX *libctx, const void *specimen)
{
    for (enum ecx_kind kind = 0; kind < ECX_KINDS; kind++) {
        struct plan plan = {libctx, ecx_key_of(libctx, specimen, kind), .way = BY_DIGEST_CONTEXT};
        EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, plan.key, NULL);

        sign_and_verify(&plan, true);
        observe(EVP_PKEY_derive_init(context), "starting to derive");
        EVP_PKEY_CTX_free(context);
        EVP_PKEY_free(plan.key);
    }
}

static void test_signing(ossl_unused void **state)
{
    compare_on_types(EDDSA_TYPES, sign_with_each_kind, "sign");
    compare_on_types(EDDSA_TYPES, sign_with_each_kind, "verify");
}

static void try_each_option(struct plan plan, const char *type, const char *name)
{
    static const char *const instances[] = {"Ed25519", "ED25519CTX", "Ed25519ph",
                                            "ed448",   "Ed448ph",    "nonsense"};
    static uint8_t text[256] = "context";
    const OSSL_PARAM contexts[] = {
        OSSL_PARAM_END,
        OSSL_PARAM_octet_string("context-string", text, 255),
        OSSL_PARAM_octet_string("context-string", text, 256),
        OSSL_PARAM_octet_string("context-string", text, 0),
        TEXT_PARAM("context-string", "text"),
    };

    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        set_topic("%s, way %d as %s, context %zu", type, plan.way, name, i);
        plan.params = (const OSSL_PARAM[]){contexts[i], OSSL_PARAM_END};
        sign_and_verify(&plan, i == 0);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(instances); i++) {
        set_topic("%s, way %d as %s, %s, context %zu", type, plan.way, name, instances[i / 2],
                  i % 2);
        plan.params = (const OSSL_PARAM[]){TEXT_PARAM("instance", instances[i / 2]),
                                           contexts[i % 2], OSSL_PARAM_END};
        sign_and_verify(&plan, false);
    }
}

static void start_in_each_way(OSSL_LIB_CTX *libctx, const void *subject)
{
    static const char *const names[] = {"ED25519", "ED25519ctx", "ED25519ph", "ED448", "ED448ph"};
    const struct ecx_specimen *specimen = subject;
    struct plan plan = {libctx, .key = ecx_key_of(libctx, specimen, ECX_PAIR)};

    for (plan.way = 0; plan.way < BY_NAME; plan.way++)
        try_each_option(plan, specimen->type, "its type");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        plan.algorithm = EVP_SIGNATURE_fetch(libctx, names[i], NULL);
        show_names(EVP_SIGNATURE_gettable_ctx_params(plan.algorithm));
        show_names(EVP_SIGNATURE_settable_ctx_params(plan.algorithm));
        observe(plan.algorithm != NULL, "fetching %s", names[i]);
        for (plan.way = BY_NAME; HAS_MESSAGES && plan.way < WAYS; plan.way++)
            try_each_option(plan, specimen->type, names[i]);
        EVP_SIGNATURE_free(plan.algorithm);
    }
    EVP_PKEY_free(plan.key);
}

static void test_instances(ossl_unused void **state)
{
    compare_on_types(EDDSA_TYPES, start_in_each_way, "sign");
}

/* The challenge of a signature starts with `dom`, which OpenSSL need not be willing to sign. */
struct crafted {
    const char *instance, *context;
    struct blob dom;
    bool is_valid;
};

static void verify_crafted(OSSL_LIB_CTX *libctx, const void *subject)
{
    static const uint8_t key_hash[64] = {1, 2, 3}, nonce_hash[64] = {4, 5, 6};
    const struct crafted *crafted = subject;
    struct edwards_group *group = edwards_group_new(&curve25519, tested_backend);
    struct blob signature = {.size = 64}, input = crafted->dom;
    uint8_t *r = input.bytes + input.size, *public_half = r + 32, challenge[64];

    eddsa_public_key(group, public_half, key_hash);
    eddsa_commit(group, signature.bytes, nonce_hash);
    memcpy(r, signature.bytes, 32);
    assert_true(
        EVP_Q_digest(libctx, "SHA512", NULL, input.bytes, input.size + 64, challenge, NULL));
    eddsa_respond(group, signature.bytes, key_hash, nonce_hash, challenge);
    edwards_group_free(group);

    const OSSL_PARAM params[] = {
        TEXT_PARAM("instance", crafted->instance),
        OSSL_PARAM_octet_string("context-string", (void *)crafted->context,
                                strlen(crafted->context)),
        OSSL_PARAM_END,
    };
    const struct plan plan = {
        libctx, import_raw(libctx, "ED25519", "pub", blob_of(public_half, 32)), .params = params};
    struct operation verifier;

    observe(start(&verifier, &plan, false), "starting");
    int verdict = observe_verifying(&verifier, &signature, 0);
    stop(&verifier);
    EVP_PKEY_free(plan.key);
    assert_int_equal(verdict, crafted->is_valid && (libcrypto_has(CHANGE_EDDSA_INSTANCES) ||
                                                    crafted->dom.size == 0));
}

static void test_unsuitable_contexts(ossl_unused void **state)
{
    static const struct crafted cases[] = {
        {"Ed25519", "", {"", 0}, true},
        {"Ed25519", "c", {"c", 1}, false},
        {"Ed25519ctx", "c", {"SigEd25519 no Ed25519 collisions\0\1c", 35}, true},
        {"Ed25519ctx", "", {"SigEd25519 no Ed25519 collisions\0\0", 34}, false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_topic("%s with the context \"%s\"", cases[i].instance, cases[i].context);
        compare_with_stock(verify_crafted, &cases[i]);
    }
}

static void misuse_and_reuse(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ecx_specimen *specimen = subject;
    const OSSL_PARAM params[] = {
        TEXT_PARAM("instance", specimen->public_half.size == 32 ? "Ed25519ph" : "Ed448ph"),
        OCTETS_PARAM("context-string", specimen->public_half), OSSL_PARAM_END};
    EVP_PKEY *key = ecx_key_of(libctx, specimen, ECX_PAIR);
    struct operation signer = {EVP_MD_CTX_new(), NULL};
    EVP_MD_CTX *whole = signer.whole;

    observe(EVP_DigestSignInit_ex(whole, NULL, "SHA512", libctx, NULL, key, NULL), "a digest");
    EVP_MD_CTX_reset(whole);
    observe(EVP_DigestSignInit_ex(whole, &signer.context, NULL, libctx, NULL, key, NULL), "none");
    observe(EVP_DigestSignUpdate(whole, message, sizeof message), "a part of a message");
    observe(EVP_PKEY_CTX_set_params(signer.context, params), "setting parameters late");
    observe_signing(&signer, 128, sizeof message);
    observe(EVP_DigestSignInit_ex(whole, NULL, NULL, libctx, NULL, NULL, NULL), "without a key");
    observe_signing(&signer, 128, sizeof message);
    observe(EVP_DigestSignInit_ex(whole, NULL, NULL, libctx, NULL, key, NULL), "with the key");
    EVP_PKEY_free(key);
    observe_signing(&signer, 128, sizeof message);
    stop(&signer);
}

static void test_starting_again(ossl_unused void **state)
{
    compare_on_types(EDDSA_TYPES, misuse_and_reuse, "sign");
}

static void sign_a_request(OSSL_LIB_CTX *libctx, const void *specimen)
{
    EVP_PKEY *key = ecx_key_of(libctx, specimen, ECX_PAIR);
    X509_REQ *request = X509_REQ_new_ex(libctx, NULL);
    uint8_t *der = NULL;

    assert_true(X509_REQ_set_version(request, X509_REQ_VERSION_1));
    observe(X509_REQ_set_pubkey(request, key), "setting the key");
    observe(X509_REQ_sign(request, key, NULL), "signing");

    int size = i2d_X509_REQ(request, &der);
    show_bytes(der, (size_t)size);
    assert_int_equal(X509_REQ_verify_ex(request, X509_REQ_get0_pubkey(request), libctx, NULL), 1);
    observe(1, "the request");
    OPENSSL_free(der);
    X509_REQ_free(request);
    EVP_PKEY_free(key);
}

static void test_x509(ossl_unused void **state)
{
    compare_on_types(EDDSA_TYPES, sign_a_request, "verify");
}

int main(void)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(test_deriving),
        cmocka_unit_test(test_signing),
        cmocka_unit_test(test_instances),
        cmocka_unit_test(test_starting_again),
        cmocka_unit_test(test_unsuitable_contexts),
        cmocka_unit_test(test_x509),
    };

    return run_differential(tests, COUNT_OF(tests), ECX_SETTINGS) != 0;
}
