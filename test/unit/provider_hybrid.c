/* Hybrid groups through EVP. Each half is checked against a key of its own type: a curve's key made
 * from the same random bytes, or OpenSSL's ML-KEM. */
#include <openssl/provider.h>

#include "curve/catalogue.h"
#include "provider/hybrid/names.h"
#include "test/support/evp.h"
#include "test/support/generator.h"
#include "test/support/heap.h"
#include "test/support/operations.h"
#include "test/support/own_stack.h"

#define HYBRID "gls254_mlkem768"
#define POINT_BYTES 65
#define SECRET_BYTES 64
#define CURVE_FILE TEST_DIR "/data/released/curves/prime.curve"

static struct blob joined(struct blob first, struct blob second)
{
    assert_in_range(first.size + second.size, 1, sizeof first.bytes);
    memcpy(first.bytes + first.size, second.bytes, second.size);
    first.size += second.size;
    return first;
}

static struct blob after(struct blob blob, size_t start)
{
    return blob_of(blob.bytes + start, blob.size - start);
}

static struct blob share_of(const EVP_PKEY *key)
{
    return get_octets(key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);
}

static void assert_same(struct blob actual, struct blob expected)
{
    assert_true(expected.size > 0);
    assert_blob_equal(actual, expected.bytes, expected.size);
}

/* To a key that is put together from two, each of which then opens its half. */
static void check_encapsulation(OSSL_LIB_CTX *libctx, const char *name, const char *curve_name,
                                const struct mlkem *set)
{
    EVP_PKEY *curve = generate_key(libctx, curve_name), *mlkem = generate_key(libctx, set->name);
    const struct blob point = share_of(curve);
    EVP_PKEY *hybrid = import_raw(libctx, name, "pub", joined(point, share_of(mlkem)));
    struct blob ciphertext, secret = encapsulate(libctx, hybrid, &ciphertext);

    assert_computed("encapsulate", name);
    EVP_PKEY *sender = receive_share(curve, ciphertext.bytes, point.size);
    assert_same(secret, joined(derive(libctx, curve, sender, NULL),
                               decapsulate(libctx, mlkem, after(ciphertext, point.size))));
    assert_int_equal(EVP_PKEY_get_size(hybrid), ciphertext.size);

    const int levels[] = {EVP_PKEY_get_security_bits(curve), EVP_PKEY_get_security_bits(mlkem)};
    assert_int_equal(EVP_PKEY_get_security_bits(hybrid), levels[levels[1] < levels[0]]);
    EVP_PKEY_free(sender);
    EVP_PKEY_free(hybrid);
    EVP_PKEY_free(mlkem);
    EVP_PKEY_free(curve);
}

/* Of a ciphertext that is put together likewise. */
static void check_decapsulation(OSSL_LIB_CTX *libctx, const char *name, const char *curve_name,
                                const struct mlkem *set)
{
    EVP_PKEY *sender = generate_key(libctx, curve_name), *hybrid = generate_key(libctx, name);

    assert_computed("keygen", name);
    const struct blob point = share_of(sender), share = share_of(hybrid);
    EVP_PKEY *curve = receive_share(sender, share.bytes, point.size);
    EVP_PKEY *mlkem = import_raw(libctx, set->name, "pub", after(share, point.size));
    struct blob ciphertext, half = encapsulate(libctx, mlkem, &ciphertext);
    const struct blob expected = joined(derive(libctx, sender, curve, NULL), half);

    assert_same(decapsulate(libctx, hybrid, joined(point, ciphertext)), expected);
    assert_computed("decapsulate", name);
    EVP_PKEY_free(mlkem);
    EVP_PKEY_free(curve);
    EVP_PKEY_free(hybrid);
    EVP_PKEY_free(sender);
}

static void check_layout(const char *prefix, const char *curve, const struct mlkem *set)
{
    char name[HYBRID_NAME_SIZE];

    snprintf(name, sizeof name, "%s%s", prefix, set->suffix);
    OSSL_LIB_CTX *libctx =
        context_with("curves = %s\ncurve_files = " CURVE_FILE "\nhybrid_groups = %s",
                     catalogue_find(curve) ? curve : "none", name);

    check_encapsulation(libctx, name, curve, set);
    check_decapsulation(libctx, name, curve, set);
    OSSL_LIB_CTX_free(libctx);
}

/* Brainpool's other half is OpenSSL's own. */
static void the_curve_comes_first_and_the_secret_is_unhashed(void **state)
{
    char standard[32];

    (void)state;
    need_mlkem();
    for (size_t i = 0; i < catalogue_size; i++)
        if (curve_has_points(&catalogue[i].curve))
            check_layout(catalogue[i].curve.name, catalogue[i].curve.name,
                         &mlkem_sets[i % MLKEM_SETS]);
    for (size_t i = 0; i < MLKEM_SETS; i++) {
        snprintf(standard, sizeof standard, "EC:%s", brainpools[i].standard_name);
        check_layout(brainpools[i].name, standard, &mlkem_sets[i]);
        check_layout("FRP256v1", "FRP256v1", &mlkem_sets[i]);
    }
}

static struct scene {
    OSSL_LIB_CTX *libctx;
    EVP_PKEY *key;
    struct blob share, ciphertext, secret;
} scene;

static void open_scene(void)
{
    need_mlkem();
    scene.libctx = with_fed_generator(
        context_with("curves = gls254\nhybrid_groups = " HYBRID ", gls254_mlkem512"));
    feed_well(scene.libctx);
    assert_non_null(scene.key = generate_key(scene.libctx, HYBRID));
    scene.share = share_of(scene.key);
    scene.secret = encapsulate(scene.libctx, scene.key, &scene.ciphertext);
    assert_int_equal(scene.secret.size, SECRET_BYTES);
}

static int close_scene(void **state)
{
    (void)state;
    EVP_PKEY_free(scene.key);
    OSSL_LIB_CTX_free(scene.libctx);
    scene = (struct scene){0};
    return 0;
}

static struct blob flipped(struct blob blob, size_t index)
{
    blob.bytes[index] ^= 1;
    return blob;
}

static struct blob resized(struct blob blob, size_t size)
{
    blob.size = size;
    return blob;
}

static void assert_share_refused(struct blob share, const char *reason)
{
    assert_null(import_raw(scene.libctx, HYBRID, "pub", share));
    assert_error_says(reason);
    assert_int_equal(EVP_PKEY_set1_encoded_public_key(scene.key, share.bytes, share.size), 0);
    assert_error_says(reason);
    assert_same(share_of(scene.key), scene.share);
    assert_same(decapsulate(scene.libctx, scene.key, scene.ciphertext), scene.secret);
}

static void a_bad_share_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    open_scene();
    struct blob unreduced = scene.share, compressed = scene.share;

    assert_share_refused(resized(scene.share, scene.share.size - 1), "wrong length");
    assert_share_refused(resized(scene.share, scene.share.size + 1), "wrong length");
    assert_share_refused(resized(scene.share, POINT_BYTES), "wrong length");
    assert_share_refused(after(scene.share, POINT_BYTES), "wrong length");
    assert_share_refused(flipped(scene.share, POINT_BYTES - 1), "not on the curve");
    compressed.bytes[0] = 2;
    assert_share_refused(compressed, "gls254: ");
    memcpy(unreduced.bytes + POINT_BYTES, "\x01\x0d", 2); /* the first coefficient is q */
    assert_share_refused(unreduced, "ML-KEM key");
}

/* The buffer must keep its paint, or be zero. */
static void assert_no_secret(struct blob ciphertext, size_t room, const char *reason)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(scene.libctx, scene.key, NULL);
    uint8_t secret[SECRET_BYTES];

    memset(secret, 0xaa, sizeof secret);
    assert_int_equal(EVP_PKEY_decapsulate_init(context, NULL), 1);
    assert_true(EVP_PKEY_decapsulate(context, secret, &room, ciphertext.bytes, ciphertext.size) <=
                0);
    assert_error_says(reason);
    for (size_t i = 0; i < sizeof secret; i++)
        assert_true(secret[i] == 0xaa || secret[i] == 0);
    EVP_PKEY_CTX_free(context);
}

static void a_bad_ciphertext_gives_no_half(void **state)
{
    (void)state;
    open_scene();
    const struct blob good = scene.ciphertext;

    assert_no_secret(resized(good, good.size - 1), SECRET_BYTES, "wrong length");
    assert_no_secret(resized(good, good.size + 1), SECRET_BYTES, "wrong length");
    assert_no_secret(resized(good, POINT_BYTES), SECRET_BYTES, "wrong length");
    assert_no_secret(flipped(good, POINT_BYTES - 1), SECRET_BYTES, "not on the curve");
    assert_no_secret(good, SECRET_BYTES - 1, HYBRID ": the secret needs 64 bytes");

    struct blob forged = decapsulate(scene.libctx, scene.key, flipped(good, POINT_BYTES));
    assert_int_equal(forged.size, SECRET_BYTES);
    assert_memory_not_equal(forged.bytes + 32, scene.secret.bytes + 32, 32);
}

static void short_buffers_are_refused(void **state)
{
    struct blob out, secret;

    (void)state;
    open_scene();
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(scene.libctx, scene.key, NULL);

    assert_int_equal(EVP_PKEY_encapsulate_init(context, NULL), 1);
    for (size_t i = 0; i < 2; i++) {
        out.size = scene.ciphertext.size - i;
        secret.size = SECRET_BYTES - !i;
        assert_int_equal(
            EVP_PKEY_encapsulate(context, out.bytes, &out.size, secret.bytes, &secret.size), 0);
        assert_error_says(i ? "ciphertext needs" : "secret needs");
    }
    out.size = scene.ciphertext.size;
    assert_true(EVP_PKEY_encapsulate(context, out.bytes, &out.size, NULL, &secret.size) <= 0);
    EVP_PKEY_CTX_free(context);
}

static void assert_checks(EVP_PKEY *key, int as_public, int as_pair)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(scene.libctx, key, NULL);

    assert_int_equal(EVP_PKEY_public_check(context), as_public);
    assert_int_equal(EVP_PKEY_check(context), as_pair);
    EVP_PKEY_CTX_free(context);
}

/* The generator runs dry in the curve's half, and then in ML-KEM's. */
static void a_failed_half_gives_no_key(void **state)
{
    uint8_t seed[48];

    (void)state;
    open_scene();
    random_bytes(seed, sizeof seed);
    for (size_t size = 1; size <= sizeof seed; size += sizeof seed - 1) {
        feed(scene.libctx, seed, size);
        assert_null(generate_key(scene.libctx, HYBRID));
    }
    ERR_clear_error();
}

static void keys_are_copied_and_compared_whole(void **state)
{
    (void)state;
    open_scene();
    EVP_PKEY *copy = EVP_PKEY_dup(scene.key), *other = generate_key(scene.libctx, HYBRID);
    EVP_PKEY *public = receive_share(scene.key, scene.share.bytes, scene.share.size);
    const struct blob theirs = share_of(other);
    const struct blob mixtures[] = {
        joined(resized(scene.share, POINT_BYTES), after(theirs, POINT_BYTES)),
        joined(resized(theirs, POINT_BYTES), after(scene.share, POINT_BYTES))};

    assert_int_equal(EVP_PKEY_eq(public, copy), 1);
    assert_checks(copy, 1, 1);
    assert_checks(public, 1, 0);
    assert_int_equal(decapsulate(scene.libctx, public, scene.ciphertext).size, 0);
    assert_error_says("needs a private key");
    for (size_t i = 0; i < COUNT_OF(mixtures); i++) {
        assert_true(
            EVP_PKEY_set1_encoded_public_key(scene.key, mixtures[i].bytes, mixtures[i].size));
        assert_int_equal(EVP_PKEY_eq(scene.key, copy), 0);
    }
    assert_int_equal(decapsulate(scene.libctx, scene.key, scene.ciphertext).size, 0);
    assert_same(decapsulate(scene.libctx, copy, scene.ciphertext), scene.secret);
    EVP_PKEY_free(public);
    EVP_PKEY_free(other);
    EVP_PKEY_free(copy);
    ERR_clear_error();
}

static void a_copied_context_outlives_its_original(void **state)
{
    (void)state;
    open_scene();
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(scene.libctx, scene.key, NULL);
    struct blob secret = {.size = SECRET_BYTES};

    assert_int_equal(EVP_PKEY_decapsulate_init(context, NULL), 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(context);
    EVP_PKEY_CTX_free(context);
    catch_stderr();
    assert_int_equal(EVP_PKEY_decapsulate(copy, secret.bytes, &secret.size, scene.ciphertext.bytes,
                                          scene.ciphertext.size),
                     1);
    release_stderr();
    assert_computed("decapsulate", HYBRID);
    assert_same(secret, scene.secret);
    EVP_PKEY_CTX_free(copy);
}

static void only_the_public_key_leaves(void **state)
{
    struct blob raw = {.size = sizeof raw.bytes};
    OSSL_PARAM *params = NULL;

    (void)state;
    open_scene();
    assert_int_equal(EVP_PKEY_get_raw_public_key(scene.key, raw.bytes, &raw.size), 1);
    assert_same(raw, scene.share);
    assert_int_equal(EVP_PKEY_todata(scene.key, EVP_PKEY_KEYPAIR, &params), 0);
    assert_error_says("ephemeral");
    assert_null(import_raw(scene.libctx, HYBRID, "priv", scene.secret));
    assert_error_says("ephemeral");
}

static struct blob wanted[3];
static unsigned found;

static void search(const void *block, size_t size, ossl_unused const char *file,
                   ossl_unused int line)
{
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        found += holds_piece(block, size, wanted[i].bytes, wanted[i].size);
}

static void feed_unwatched(const struct blob *seed)
{
    heap_releases = NULL; /* the generator frees what it was fed before */
    feed(scene.libctx, seed->bytes, seed->size);
    heap_releases = search;
}

/* The curve draws first, and ML-KEM then takes its two seeds. */
static void both_halves_are_wiped(void **state)
{
    struct blob seed = {.size = 512};

    (void)state;
    open_scene();
    random_bytes(seed.bytes, seed.size);
    feed(scene.libctx, seed.bytes, seed.size);
    EVP_PKEY *curve = generate_key(scene.libctx, "gls254"),
             *mlkem = generate_key(scene.libctx, "ML-KEM-768");
    struct blob ciphertext, share = joined(share_of(curve), share_of(mlkem));
    EVP_PKEY *public = import_raw(scene.libctx, HYBRID, "pub", share);

    wanted[0] = get_octets(curve, "priv");
    wanted[1] = get_octets(mlkem, "seed");
    wanted[2] = encapsulate(scene.libctx, public, &ciphertext);
    feed_unwatched(&seed);
    EVP_PKEY *key = generate_key(scene.libctx, HYBRID);
    assert_same(decapsulate(scene.libctx, key, ciphertext), wanted[2]);
    EVP_PKEY_free(key);
    assert_int_equal(found, 0);

    OPENSSL_free(OPENSSL_memdup(wanted[1].bytes, PIECE_BYTES));
    heap_releases = NULL;
    assert_int_equal(found, 1);
    EVP_PKEY_free(public);
    EVP_PKEY_free(mlkem);
    EVP_PKEY_free(curve);
}

/* With ML-KEM's frames, and at first use. */
static void the_stack_is_shallow_and_keeps_no_secret(void **state)
{
    static const char *const names[] = {"gls254_mlkem1024", "bp512_mlkem1024", "oef61m5_mlkem1024"};
    bool (*const steps[])(void) = {op_generate, op_encapsulate, op_decapsulate};

    (void)state;
    need_mlkem();
    if (!FRAMES_ARE_REAL)
        skip_because(UNREAL_FRAMES);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scene.libctx = context_with("trace = no\ncurves = none\nhybrid_groups = %s", names[i]);
        operands_init(scene.libctx, names[i]);
        for (size_t step = 0; step < COUNT_OF(steps); step++) {
            assert_true(own_stack_run(steps[step]));
            assert_in_range(own_stack_depth(), 1, 16 * 1024);
            if (step == 0)
                operands.key = EVP_PKEY_dup(operands.made);
            else
                assert_false(holds_piece(own_stack, sizeof own_stack, operands.secret.bytes,
                                         operands.secret.size));
        }
        operands_clear();
        close_scene(NULL);
    }
}

static void without_mlkem_there_is_no_key(void **state)
{
    char types[64] = "";
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_string("key-types", types, sizeof types),
                            OSSL_PARAM_END};

    (void)state;
    scene.libctx = context_alone("curves = gls254\nhybrid_groups = " HYBRID);
    EVP_KEYMGMT *plain = EVP_KEYMGMT_fetch(scene.libctx, "gls254", NULL);

    assert_true(OSSL_PROVIDER_get_params(EVP_KEYMGMT_get0_provider(plain), request));
    assert_string_equal(types, "gls254");
    assert_null(generate_key(scene.libctx, HYBRID));
    EVP_KEYMGMT_free(plain);
    ERR_clear_error();
}

#define TEST(name) cmocka_unit_test_teardown(name, close_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_curve_comes_first_and_the_secret_is_unhashed),
        TEST(a_bad_share_is_refused_and_changes_nothing),
        TEST(a_bad_ciphertext_gives_no_half),
        TEST(short_buffers_are_refused),
        TEST(a_failed_half_gives_no_key),
        TEST(keys_are_copied_and_compared_whole),
        TEST(a_copied_context_outlives_its_original),
        TEST(only_the_public_key_leaves),
        TEST(both_halves_are_wiped),
        TEST(the_stack_is_shallow_and_keeps_no_secret),
        TEST(without_mlkem_there_is_no_key),
    };

    heap_watch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
