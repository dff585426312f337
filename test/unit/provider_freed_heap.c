/* No secret is left in a block of the heap that is freed or resized. A copy is kept of each such
 * block, and searched for any 8 bytes in a row of each secret, in either order.
 *
 * libcrypto leaves keys behind in its own decoders (PEM, decryption, and every DER decoder that has
 * a try) and in OSSL_PARAM_free(). These tests go round them. */
#include <stdlib.h>

#include <openssl/decoder.h>
#include <openssl/ec.h>
#include <openssl/encoder.h>
#include <openssl/provider.h>

#include "curve/catalogue.h"
#include "curve/edwards/key_types.h"
#include "curve/standard/standard.h"
#include "provider/core/params.h"
#include "test/support/evp.h"
#include "test/support/generator.h"
#include "test/support/heap.h"

#define HANDED_OVER "EC:P-256"             /* under the portable backend */
#define HANDED_OVER_IN_PART "EC:sect233r1" /* likewise, beside PCLMULQDQ */

static struct grave {
    struct grave *next;
    const char *file;
    int line;
    size_t size;
    uint8_t bytes[];
} * graves;

/* One operation on one key. It names its other secrets as it learns them. */
struct scene {
    const char *name;
    OSSL_LIB_CTX *libctx;
    EVP_PKEY *key;
    struct blob seed, scalar;
    struct secret {
        const char *name;
        struct blob value;
    } secrets[12];
    size_t secret_count;
};

typedef void operation(struct scene *scene);

/* The files of libcrypto whose blocks are its own fault. */
struct excuses {
    const char *files[16];
    size_t count;
};

static void bury(const void *block, size_t size, const char *file, int line)
{
    struct grave *grave = malloc(sizeof *grave + size);

    assert_non_null(grave);
    *grave = (struct grave){graves, file, line, size};
    memcpy(grave->bytes, block, size);
    graves = grave;
}

static void add_secret(struct scene *scene, const char *name, struct blob value)
{
    assert_true(value.size >= 2 * PIECE_BYTES);
    assert_in_range(scene->secret_count, 0, COUNT_OF(scene->secrets) - 1);
    scene->secrets[scene->secret_count++] = (struct secret){name, value};
}

/* Frees the number. */
static struct blob blob_from(BIGNUM *value)
{
    struct blob blob;

    blob.size = (size_t)BN_bn2bin(value, blob.bytes);
    BN_clear_free(value);
    return blob;
}

static struct blob scalar_of(const EVP_PKEY *key)
{
    BIGNUM *value = NULL;

    if (ecx_facts_of(EVP_PKEY_get0_type_name(key)))
        return get_octets(key, OSSL_PKEY_PARAM_PRIV_KEY);
    assert_true(EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_PRIV_KEY, &value));
    return blob_from(value);
}

/* The generator frees what it was fed before, which is the test's doing. */
static void feed_seed(const struct scene *scene)
{
    heap_releases = NULL;
    feed(scene->libctx, scene->seed.bytes, scene->seed.size);
    heap_releases = bury;
}

static bool is_ec(const struct scene *scene)
{
    return EVP_PKEY_is_a(scene->key, "EC");
}

static bool is_eddsa(const struct scene *scene)
{
    return ecx_facts_of(scene->name) && ecx_facts_of(scene->name)->signs;
}

static bool is_handed_over(const struct scene *scene)
{
    return strcmp(scene->name, HANDED_OVER) == 0 || strcmp(scene->name, HANDED_OVER_IN_PART) == 0;
}

static const struct curve *curve_of(const struct scene *scene)
{
    return is_ec(scene) ? &standard_find(scene->name + strlen("EC:"))->curve
                        : &catalogue_find(scene->name)->curve;
}

static struct blob key_hash(const struct scene *scene)
{
    return eddsa_hash(scene->libctx, scene->scalar.size, scene->scalar, (struct blob){0});
}

/* Every scene generates its key, reads it and frees it. */
static void generating(struct scene *scene)
{
    add_secret(scene, "random seed", blob_of(scene->seed.bytes, scene->scalar.size));
}

/* HPKE gives a seed for its key. A later parameter makes the generator copy the seed again. */
static void seeding_a_generator(struct scene *scene)
{
    if (!is_ec(scene))
        return;
    struct blob seed = {.size = 32};
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(scene->libctx, "EC", NULL);

    random_bytes(seed.bytes, seed.size);
    add_secret(scene, "DHKEM's seed", seed);
    assert_int_equal(EVP_PKEY_keygen_init(generator), 1);
    assert_true(EVP_PKEY_CTX_set_params(
        generator, (OSSL_PARAM[]){OCTETS_PARAM(PARAM_DHKEM_IKM, seed), OSSL_PARAM_END}));
    assert_int_equal(EVP_PKEY_CTX_set_group_name(generator, scene->name + strlen("EC:")), 1);
    EVP_PKEY_CTX_free(generator);
}

static int import_exported(const OSSL_PARAM params[], void *argument)
{
    const struct scene *scene = argument;
    EVP_PKEY *copy =
        import_params(scene->libctx, EVP_PKEY_get0_type_name(scene->key), (OSSL_PARAM *)params);

    assert_blob_equal(scalar_of(copy), scene->scalar.bytes, scene->scalar.size);
    EVP_PKEY_free(copy);
    return 1;
}

static void exporting_and_importing(struct scene *scene)
{
    assert_true(EVP_PKEY_export(scene->key, EVP_PKEY_KEYPAIR, import_exported, scene));
}

static void duplicating_and_checking(struct scene *scene)
{
    EVP_PKEY *copy = EVP_PKEY_dup(scene->key);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(scene->libctx, copy, NULL);

    assert_int_equal(EVP_PKEY_check(context), 1);
    if (!is_eddsa(scene)) {
        assert_int_equal(EVP_PKEY_derive_init(context), 1);
        EVP_PKEY_CTX *other = EVP_PKEY_CTX_dup(context);
        assert_non_null(other);
        EVP_PKEY_CTX_free(other);
    }
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(copy);
}

/* A memory BIO wipes its buffer. */
static struct blob encoded(const struct scene *scene, const char *type, const char *structure,
                           const char *cipher)
{
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(scene->key, EVP_PKEY_KEYPAIR, type, structure, NULL);
    BIO *out = BIO_new(BIO_s_mem());
    struct blob file;

    assert_true(!cipher || (OSSL_ENCODER_CTX_set_cipher(encoder, cipher, NULL) &&
                            OSSL_ENCODER_CTX_set_passphrase(encoder, (const uint8_t *)"open", 4)));
    assert_true(OSSL_ENCODER_to_bio(encoder, out));
    assert_true(BIO_read_ex(out, file.bytes, sizeof file.bytes, &file.size));
    BIO_free(out);
    OSSL_ENCODER_CTX_free(encoder);
    return file;
}

static void encoding(struct scene *scene)
{
    encoded(scene, "TEXT", NULL, NULL);
    encoded(scene, "DER", "PrivateKeyInfo", NULL);
    encoded(scene, "PEM", "PrivateKeyInfo", NULL);
    encoded(scene, "DER", "EncryptedPrivateKeyInfo", "AES-128-CBC");
    if (is_ec(scene)) {
        encoded(scene, "DER", "type-specific", NULL);
        encoded(scene, "PEM", "type-specific", NULL);
    }
}

static void add_if_ours(OSSL_DECODER *decoder, void *decoders)
{
    if (strcmp(OSSL_PROVIDER_get0_name(OSSL_DECODER_get0_provider(decoder)), "curvesmith") == 0)
        assert_true(OSSL_DECODER_CTX_add_decoder(decoders, decoder));
}

static int accept_object(OSSL_DECODER_INSTANCE *decoder, const OSSL_PARAM *object, void *argument)
{
    (void)decoder, (void)object, (void)argument;
    return 1;
}

/* Each of our decoders has a try. OpenSSL's have one only for a curve that is handed over. */
static bool decodes(const struct scene *scene, struct blob file)
{
    const uint8_t *next = file.bytes;
    OSSL_DECODER_CTX *decoder;
    EVP_PKEY *key = NULL;

    if (is_handed_over(scene)) {
        decoder = OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, "EC", 0, scene->libctx, NULL);
    } else {
        decoder = OSSL_DECODER_CTX_new();
        OSSL_DECODER_do_all_provided(scene->libctx, add_if_ours, decoder);
        assert_true(OSSL_DECODER_CTX_set_construct(decoder, accept_object));
    }
    catch_stderr();
    bool is_decoded = OSSL_DECODER_from_data(decoder, &next, &file.size);
    release_stderr();
    ERR_clear_error();
    OSSL_DECODER_CTX_free(decoder);
    EVP_PKEY_free(key);
    return is_decoded;
}

/* The file whole, cut short, and with its public key spoiled, if it has one. */
static void decode_and_refuse(const struct scene *scene, const char *structure)
{
    struct blob file = encoded(scene, "DER", structure, NULL);

    assert_true(decodes(scene, file));
    assert_false(decodes(scene, blob_of(file.bytes, file.size - 1)));
    file.bytes[file.size - 1] ^= 1;
    assert_int_equal(decodes(scene, file), curve_of(scene)->family == FAMILY_MODP);
}

static void decoding(struct scene *scene)
{
    if (ecx_facts_of(scene->name)) { /* of which we decode only FourQ's here */
        assert_true(!built_in_find(scene->name) ||
                    decodes(scene, encoded(scene, "DER", "PrivateKeyInfo", NULL)));
        return;
    }
    decode_and_refuse(scene, "PrivateKeyInfo");
    if (is_ec(scene))
        decode_and_refuse(scene, "type-specific");
}

static void deriving(struct scene *scene)
{
    size_t size = 48;
    const OSSL_PARAM kdf[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, "X963KDF", 0),
        OSSL_PARAM_construct_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, "SHA256", 0),
        OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, &size),
        OSSL_PARAM_END,
    };

    if (is_eddsa(scene))
        return;
    add_secret(scene, "shared secret", derive(scene->libctx, scene->key, scene->key, NULL));
    add_secret(scene, "KDF's output", derive(scene->libctx, scene->key, scene->key, kdf));
}

/* k = (e + r d) / s. Both it and its inverse give the key away. */
static void add_nonce(struct scene *scene, struct blob der, struct blob message)
{
    const unsigned char *next = der.bytes;
    ECDSA_SIG *signature = d2i_ECDSA_SIG(NULL, &next, (long)der.size);
    BIGNUM *k = BN_bin2bn(scene->scalar.bytes, (int)scene->scalar.size, NULL);
    BIGNUM *n = number_to_bignum(&curve_of(scene)->n);
    BN_CTX *pool = BN_CTX_new();
    uint8_t digest[32];

    heap_releases = NULL; /* these numbers are the test's own */
    assert_non_null(signature);
    assert_true(
        EVP_Q_digest(scene->libctx, "SHA256", NULL, message.bytes, message.size, digest, NULL));
    BIGNUM *t = BN_bin2bn(digest, sizeof digest, NULL);
    assert_true(BN_rshift(t, t, BN_num_bits(n) < 256 ? 256 - BN_num_bits(n) : 0) &&
                BN_mul(k, k, ECDSA_SIG_get0_r(signature), pool) && BN_add(k, k, t) &&
                BN_mod_inverse(t, ECDSA_SIG_get0_s(signature), n, pool) &&
                BN_mod_mul(k, k, t, n, pool) && BN_mod_inverse(t, k, n, pool));
    add_secret(scene, "nonce", blob_from(k));
    add_secret(scene, "nonce's inverse", blob_from(t));
    BN_free(n);
    BN_CTX_free(pool);
    ECDSA_SIG_free(signature);
    heap_releases = bury;
}

static void sign_by_eddsa(struct scene *scene, struct blob message)
{
    size_t size = scene->scalar.size;
    struct blob start = size == 32 ? (struct blob){0} : (struct blob){"SigEd448", 10};

    assert_int_equal(sign(scene->libctx, scene->key, "", message, NULL).size, 2 * size);
    memcpy(start.bytes + start.size, key_hash(scene).bytes + size, size);
    start.size += size;
    add_secret(scene, "nonce's hash", eddsa_hash(scene->libctx, size, start, message));
}

static void signing(struct scene *scene)
{
    const struct blob message = {"message", 7};

    if (is_eddsa(scene))
        sign_by_eddsa(scene, message);
    if (ecx_facts_of(scene->name) || curve_of(scene)->family == FAMILY_MODP)
        return;
    add_nonce(scene, sign(scene->libctx, scene->key, "SHA256", message, NULL), message);
    if (!is_handed_over(scene)) /* OpenSSL 3.0 has no such nonces */
        add_nonce(scene, sign(scene->libctx, scene->key, "SHA256", message, deterministic_nonce),
                  message);
}

/* From the same seed, the ephemeral key is the scene's own. */
static void encapsulating(struct scene *scene)
{
    struct blob ciphertext;

    if (is_ec(scene) || ecx_facts_of(scene->name) || curve_of(scene)->family == FAMILY_MODP)
        return;
    feed_seed(scene);
    struct blob secret = encapsulate(scene->libctx, scene->key, &ciphertext);
    assert_blob_equal(get_octets(scene->key, OSSL_PKEY_PARAM_PUB_KEY), ciphertext.bytes,
                      ciphertext.size);
    assert_blob_equal(decapsulate(scene->libctx, scene->key, ciphertext), secret.bytes,
                      secret.size);
    add_secret(scene, "encapsulated secret", secret);
    add_secret(scene, "shared secret", derive(scene->libctx, scene->key, scene->key, NULL));
}

static bool is_excused(const struct excuses *excuses, const char *file)
{
    for (size_t i = 0; i < excuses->count; i++)
        if (strstr(file, excuses->files[i]))
            return true;
    return false;
}

/* Counts the blocks that held a secret without an excuse. Their files join `culprits`, or are
 * printed if that is NULL. */
static unsigned search(const struct scene *scene, const struct excuses *excuses,
                       struct excuses *culprits)
{
    unsigned found = 0;

    for (struct grave *grave; (grave = graves); free(grave)) {
        graves = grave->next;
        for (size_t i = 0; i < scene->secret_count; i++) {
            const struct blob *secret = &scene->secrets[i].value;

            if (is_excused(excuses, grave->file) ||
                !holds_piece(grave->bytes, grave->size, secret->bytes, secret->size))
                continue;
            found++;
            if (!culprits) {
                print_message("%s: the %s is left in %zu bytes from %s:%d\n", scene->name,
                              scene->secrets[i].name, grave->size, grave->file, grave->line);
            } else if (!is_excused(culprits, grave->file)) {
                assert_in_range(culprits->count, 0, COUNT_OF(culprits->files) - 1);
                culprits->files[culprits->count++] = grave->file;
            }
        }
    }
    return found;
}

/* Frees the context. */
static unsigned play(operation *run, OSSL_LIB_CTX *libctx, const char *name,
                     const struct excuses *excuses, struct excuses *culprits)
{
    struct scene scene = {.name = name, .libctx = with_fed_generator(libctx), .seed.size = 1024};

    random_bytes(scene.seed.bytes, scene.seed.size);
    feed_seed(&scene);
    assert_non_null(scene.key = generate_key(libctx, name));
    scene.scalar = scalar_of(scene.key);
    add_secret(&scene, "private key", scene.scalar);
    if (is_eddsa(&scene))
        add_secret(&scene, "private key's hash", key_hash(&scene));
    run(&scene);
    EVP_PKEY_free(scene.key);
    heap_releases = NULL;
    OSSL_LIB_CTX_free(libctx);
    return search(&scene, excuses, culprits);
}

/* libcrypto's base64 encoder keeps the bytes of the last line, which only in MODP are private. */
static void test_on_each_kind_of_key(void **state)
{
    static const char *const names[] = {"gls254", "oef61m3", "modp2048", "EC:brainpoolP256r1"};
    static const char *const shared[] = {HANDED_OVER, HANDED_OVER_IN_PART};
    const struct excuses base64 = {{"crypto/evp/encode.c"}, 1};
    operation *run = *(operation **)*state;
    unsigned found = 0;

    for (size_t i = 0; i < COUNT_OF(names); i++)
        found += play(run, context_with("curves = gls254, oef61m3, modp2048\nreplace_ec = yes"),
                      names[i], &base64, NULL);

    for (size_t i = 0; i < COUNT_OF(fourq_facts); i++)
        found +=
            play(run, context_with("curves = fourq, schnorrq"), fourq_facts[i].name, &base64, NULL);

    /* OpenSSL writes the files of these types, and may leave what it leaves without us. */
    for (size_t i = 0; i < 2 * COUNT_OF(ecx_facts); i++) {
        const char *name = ecx_facts[i / 2].name, *backend = i % 2 ? "portable" : "auto";
        struct excuses writers = {0};

        if (run == encoding)
            play(run, context_without(), name, &writers, &writers);
        found += play(run, context_with("curves = none\nreplace_ecx = yes\nbackend = %s", backend),
                      name, &writers, NULL);
    }

    /* A curve that is handed over may leave what it leaves without us. */
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        struct excuses stock = {0};

        play(run, context_without(), shared[i], &stock, &stock);
        found += play(run, context_with("replace_ec = yes\nbackend = portable"), shared[i], &stock,
                      NULL);
    }
    assert_int_equal(found, 0);
}

static void leaving_copies(struct scene *scene)
{
    BIGNUM *little_endian = BN_bin2bn(scene->scalar.bytes, (int)scene->scalar.size, NULL);

    BN_free(little_endian);
    OPENSSL_free(OPENSSL_memdup(scene->scalar.bytes + 3, PIECE_BYTES));
    OPENSSL_clear_free(OPENSSL_realloc(OPENSSL_memdup(scene->scalar.bytes, PIECE_BYTES), 64), 64);
}

static void test_planted_copies_are_found(void **state)
{
    struct excuses none = {0}, culprits = {0};

    (void)state;
    assert_int_equal(
        play(leaving_copies, context_with("curves = gls254"), "gls254", &none, &culprits), 3);
}

#define ON_EACH_KIND(run)                                                                          \
    {                                                                                              \
        .name = #run, .test_func = test_on_each_kind_of_key, .initial_state = &(operation *)       \
        {                                                                                          \
            run                                                                                    \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_planted_copies_are_found),
        ON_EACH_KIND(generating),
        ON_EACH_KIND(seeding_a_generator),
        ON_EACH_KIND(exporting_and_importing),
        ON_EACH_KIND(duplicating_and_checking),
        ON_EACH_KIND(encoding),
        ON_EACH_KIND(decoding),
        ON_EACH_KIND(deriving),
        ON_EACH_KIND(signing),
        ON_EACH_KIND(encapsulating),
    };

    heap_watch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
