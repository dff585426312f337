/* Keys and nonces are uniform, and never repeat. These tests use the real generator: the limits are
 * so wide that a sound one fails less than once in 10^8 runs. */
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/ec.h>

#include "curve/catalogue.h"
#include "curve/standard.h"
#include "test/support/evp.h"

/* A quarter of the range gets 500, give or take 19.4. Reducing too few bits would put 750 in the
 * first at worst, and one SHA-512 block would put all there on the two largest curves. */
#define SAMPLES 2000
#define QUARTERS 4
#define TOLERANCE 130

static void count(unsigned quarters[QUARTERS], const BIGNUM *value, const BIGNUM *n, BN_CTX *pool)
{
    BIGNUM *quarter = BN_new();

    assert_true(BN_lshift(quarter, value, 2) && BN_div(quarter, NULL, quarter, n, pool));
    assert_in_range(BN_get_word(quarter), 0, QUARTERS - 1);
    quarters[BN_get_word(quarter)]++;
    BN_free(quarter);
}

/* The digest is zero, so s / r = d / k. With d = 1 that gives the nonce away. */
static BIGNUM *nonce_of(struct blob der, const BIGNUM *n, BN_CTX *pool)
{
    const unsigned char *next = der.bytes;
    ECDSA_SIG *signature = d2i_ECDSA_SIG(NULL, &next, (long)der.size);

    assert_non_null(signature);
    BIGNUM *nonce = BN_mod_inverse(NULL, ECDSA_SIG_get0_s(signature), n, pool);
    assert_true(BN_mod_mul(nonce, nonce, ECDSA_SIG_get0_r(signature), n, pool));
    ECDSA_SIG_free(signature);
    return nonce;
}

static void assert_uniform(OSSL_LIB_CTX *libctx, const char *name, const struct curve *curve)
{
    const struct blob zero_digest = {.size = 32};
    EVP_PKEY *one = import_key(libctx, name, OSSL_PARAM_construct_octet_string("priv", "\1", 1));
    unsigned keys[QUARTERS] = {0}, nonces[QUARTERS] = {0};
    BN_CTX *pool = BN_CTX_new();
    BIGNUM *n = NULL;

    BN_hex2bn(&n, curve->n);
    for (unsigned i = 0; i < SAMPLES; i++) {
        BIGNUM *nonce = nonce_of(sign(libctx, one, NULL, zero_digest, NULL), n, pool),
               *scalar = NULL;
        assert_computed("sign", curve->name);
        EVP_PKEY *key = generate_key(libctx, name);
        assert_computed("keygen", curve->name);

        assert_true(EVP_PKEY_get_bn_param(key, "priv", &scalar));
        count(keys, scalar, n, pool);
        count(nonces, nonce, n, pool);
        BN_free(scalar);
        BN_free(nonce);
        EVP_PKEY_free(key);
    }
    for (size_t i = 0; i < QUARTERS; i++) {
        assert_in_range(keys[i], SAMPLES / QUARTERS - TOLERANCE, SAMPLES / QUARTERS + TOLERANCE);
        assert_in_range(nonces[i], SAMPLES / QUARTERS - TOLERANCE, SAMPLES / QUARTERS + TOLERANCE);
    }
    BN_free(n);
    BN_CTX_free(pool);
    EVP_PKEY_free(one);
}

/* n is just below a power of two, just above one, and at two thirds of a whole number of bytes. */
static void test_top_bits_have_no_bias(void **state)
{
    OSSL_LIB_CTX *libctx = context_with("curves = ec2n155, gls254\nreplace_ec = yes");

    (void)state;
    assert_uniform(libctx, "ec2n155", &catalogue_find("ec2n155")->curve);
    assert_uniform(libctx, "gls254", &catalogue_find("gls254")->curve);
    assert_uniform(libctx, "EC:brainpoolP256r1", &standard_find("brainpoolP256r1")->curve);
    OSSL_LIB_CTX_free(libctx);
}

/* P-521 comes from a file, because as `EC` some backends leave it to OpenSSL. */
static void test_orders_longer_than_a_hash_have_no_bias(void **state)
{
    struct curve p521 = standard_find("P-521")->curve;
    char path[sizeof TEMPORARY_PATH], text[1024];

    (void)state;
    p521.name = "wide521";
    snprintf(text, sizeof text,
             "name = %s\nfield = prime\np = 0x%s\na = -3\nb = 0x%s\ngx = 0x%s\ngy = 0x%s\n"
             "n = 0x%s\nh = 1\n",
             p521.name, p521.p, p521.b, p521.gx, p521.gy, p521.n);
    write_temporary(path, text);
    OSSL_LIB_CTX *libctx = context_with("curves = none\nreplace_ec = yes\ncurve_files = %s", path);
    unlink(path);
    assert_uniform(libctx, p521.name, &p521);
    assert_uniform(libctx, "EC:sect571k1", &standard_find("sect571k1")->curve);
    OSSL_LIB_CTX_free(libctx);
}

static struct blob sign_again(EVP_PKEY_CTX *context)
{
    const uint8_t digest[32] = {0};
    struct blob der = {.size = sizeof der.bytes};

    if (EVP_PKEY_sign(context, der.bytes, &der.size, digest, sizeof digest) <= 0)
        der.size = 0;
    return der;
}

static void test_nonces_differ_after_fork(void **state)
{
    OSSL_LIB_CTX *libctx = context_with("curves = gls254\ntrace = no");
    EVP_PKEY *key = generate_key(libctx, "gls254");
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    struct blob signatures[4];
    int ends[2];

    (void)state;
    assert_int_equal(EVP_PKEY_sign_init(context), 1);
    assert_int_equal(pipe(ends), 0);
    signatures[0] = sign_again(context);
    for (size_t i = 1; i <= 2; i++) {
        pid_t child = fork();

        if (child == 0) {
            signatures[i] = sign_again(context);
            _exit(write(ends[1], &signatures[i], sizeof signatures[i]) < 0);
        }
        assert_int_equal(read(ends[0], &signatures[i], sizeof signatures[i]), sizeof signatures[i]);
        assert_int_equal(waitpid(child, NULL, 0), child);
    }
    signatures[3] = sign_again(context);
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        assert_int_not_equal(signatures[i].size, 0);
        for (size_t j = 0; j < i; j++)
            assert_memory_not_equal(signatures[i].bytes, signatures[j].bytes, 32); /* most of r */
    }
    close(ends[0]);
    close(ends[1]);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(libctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_top_bits_have_no_bias),
        cmocka_unit_test(test_orders_longer_than_a_hash_have_no_bias),
        cmocka_unit_test(test_nonces_differ_after_fork),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
