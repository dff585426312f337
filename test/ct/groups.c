/* The scripts for the groups of curve/group.h: our key types, and `EC`. */
#include "curve/scheme/ecdsa.h"
#include "test/ct/watch.h"
#include "test/support/evp.h"
#include "test/support/generator.h"
#include "test/support/samples.h"

static unsigned faults;

static struct scene {
    const struct sample *sample;
    OSSL_LIB_CTX *libctx;
    struct engine spy;
    struct group *group; /* the provider's */
    EVP_PKEY *peer;
    struct point product;
    bool has_product;
    unsigned nonces;
} scene;

static void leak_multiplication(const struct point *r, const struct number *k, bool is_fixed_base)
{
    enum family family = scene.sample->group->curve->family;
    bool is_carryless = !is_fixed_base && (family == FAMILY_BINARY || family == FAMILY_QUADRATIC);

    watch_leak(k, scene.sample->group->sizes.scalar_bytes);
    if (checker_follows_products || is_carryless)
        watch_leak(r->residue, scene.sample->group->sizes.element_bytes);
}

static void spy_on_mul_base(const struct group *group, const void *table, struct point *r,
                            const struct number *k, bool with_y)
{
    scene.sample->group->engine->mul_base(group, table, r, k, with_y);
    leak_multiplication(r, k, true);
}

/* A checker that sees all that could happen learns nothing from a second run of the same code. */
static void spy_on_mul(const struct group *group, struct point *r, const struct number *k,
                       const struct point *point)
{
    if (checker_needs_true_values || !scene.has_product)
        scene.sample->group->engine->mul(group, &scene.product, k, point);
    scene.has_product = true;
    *r = scene.product;
    leak_multiplication(r, k, false);
}

/* The only public key is G. Proving its order is no secret's business, and would raise a false
 * alarm: the ladder in lanes marks its state as secret, whatever the scalar. */
static bool trust_order(const struct group *group, const struct point *point)
{
    (void)group, (void)point;
    return true;
}

/* The true table would take half of valgrind's time. Zeros would absorb the secrets. */
static void fill_with_noise(const struct group *group, void *table)
{
    random_bytes(table, group->table_bytes);
}

/* The linker sends the calls of these two here. */
__typeof__(group_new) __real_group_new, __wrap_group_new;
__typeof__(ecdsa_sign) __real_ecdsa_sign, __wrap_ecdsa_sign;

/* The last group that the provider makes is the one that it keeps. */
struct group *__wrap_group_new(const struct curve *curve, struct engine_choice choice)
{
    struct group *group = __real_group_new(curve, choice);

    if (scene.libctx && group->engine == scene.sample->group->engine) {
        group->engine = &scene.spy;
        scene.group = group;
    }
    return group;
}

/* Refuses the first nonce, so that drawing another is watched too. How many are refused is public,
 * and so is the signature, but traces agree only if those are the same under every key. */
bool __wrap_ecdsa_sign(struct group *group, struct signature *signature, const struct number *key,
                       const struct number *nonce, const uint8_t *digest, size_t size)
{
    struct number in_range;

    if (scene.nonces++ == 0)
        return false;
    if (!checker_needs_true_values)
        return __real_ecdsa_sign(group, signature, key, nonce, digest, size);
    mod_reduce(&in_range, nonce->word, group->order.words, &group->order);
    assert_true(__real_ecdsa_sign(group, signature, key, &in_range, digest, size));
    signature->r = signature->s = (struct number){{1}};
    return true;
}

/* Whatever the operation draws from the generator is the key, padded to a seed. */
static void begin(const char *operation, const struct number *key)
{
    uint8_t seed[SCALAR_SEED_BYTES_MAX] = {0};
    size_t size = scene.group->sizes.scalar_bytes,
           padding = group_scalar_seed_bytes(scene.group) - size;

    watch_begin(operation);
    words_to_bytes(seed + padding, size, key->word);
    feed(scene.libctx, seed, sizeof seed);
    scene.nonces = 0;
}

static bool is_curve(void)
{
    return scene.group->curve->family != FAMILY_MODP;
}

static void check_sign(const char *operation, EVP_PKEY *own, const struct number *key,
                       const OSSL_PARAM *params)
{
    begin(operation, key);
    watch_end(sign(scene.libctx, own, "SHA256", blob_of("message", 7), params).size > 0);
}

static void check_derive(const char *operation, EVP_PKEY *own, const struct number *key,
                         int cofactor_mode)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &cofactor_mode), OSSL_PARAM_END};

    begin(operation, key);
    watch_end(derive(scene.libctx, own, scene.peer, params).size > 0);
}

static void without_table(const struct number *key)
{
    struct number secret = *key;

    begin("import", key);
    ct_classify(&secret, sizeof secret);
    EVP_PKEY *own =
        import_key(scene.libctx, scene.sample->name,
                   (OSSL_PARAM)OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, &secret, sizeof secret));
    watch_end(own != NULL);
    if (is_curve())
        check_sign("signing", own, key, NULL);
    EVP_PKEY_free(own);
}

static void with_table(const struct number *key)
{
    struct blob ciphertext;

    begin("key generation", key);
    EVP_PKEY *own = generate_key(scene.libctx, scene.sample->name);
    watch_end(own != NULL);
    check_derive("derivation", own, key, 0);
    if (is_curve())
        check_sign("deterministic signing", own, key, deterministic_nonce);
    if (EVP_PKEY_is_a(own, "EC")) {
        check_derive("derivation with the cofactor", own, key, 1);
    } else if (is_curve()) {
        begin("encapsulation", key);
        watch_end(encapsulate(scene.libctx, scene.peer, &ciphertext).size > 0);
        ciphertext = get_octets(scene.peer, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);
        begin("decapsulation", key);
        watch_end(decapsulate(scene.libctx, own, ciphertext).size > 0);
    }
    EVP_PKEY_free(own);
}

/* The peer's key is G, which costs no multiplication. Reading it makes the provider's group. */
static void open_scene(const struct sample *sample)
{
    const struct group *group = sample->group;
    bool is_ec = strcmp(sample->name, group->curve->name) != 0;
    uint8_t point[ELEMENT_BYTES_MAX];
    size_t size = group_encode_point(group, point, &group->generator, POINT_UNCOMPRESSED);

    scene = (struct scene){.sample = sample, .spy = *group->engine};
    scene.spy.mul_base = spy_on_mul_base;
    scene.spy.mul = spy_on_mul;
    scene.spy.order_divides_n_vartime = trust_order;
    if (!checker_needs_true_values)
        scene.spy.build_table = fill_with_noise;
    scene.libctx = with_fed_generator(
        context_with("trace = no\nbackend = %s\ncurves = %s\nreplace_ec = %s\n%s%s\n",
                     backend_name(tested_backend), is_ec || sample->path ? "none" : sample->name,
                     is_ec ? "yes" : "no", sample->path ? "curve_files = " : "",
                     sample->path ? sample->path : ""));
    feed_well(scene.libctx);
    scene.peer =
        import_key(scene.libctx, sample->name,
                   OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point, size));
    assert_non_null(scene.peer);
    assert_non_null(scene.group);
}

static void check_sample(const struct sample *sample)
{
    const struct engine *engine = sample->group->engine;
    const struct suspect suspect = {sample->name,
                                    &sample->group->order.value,
                                    {(uintptr_t)engine->mul, (uintptr_t)engine->mul_base}};

    if (!is_in_this_part(sample->name))
        return;
    open_scene(sample);
    faults += checker_run(without_table, &suspect);
    while (scene.group->table_bytes > 0 && !group_table(scene.group))
        continue; /* earning it by real operations would take most of the test's time */
    faults += checker_run(with_table, &suspect);
    EVP_PKEY_free(scene.peer);
    OSSL_LIB_CTX_free(scene.libctx);
    scene.libctx = NULL;
}

unsigned check_groups(void)
{
    for_each_sample(tested_backend, check_sample);
    assert_non_null(scene.sample);
    return faults;
}
