/* A key's public copy holds nothing of its private half. It is wiped too when it is freed, but may
 * outlive the key by far. */
#include <openssl/provider.h>

#include "provider/ec/key.h"
#include "test/support/evp.h"

static OSSL_LIB_CTX *libctx;
static OSSL_PROVIDER *ours;

static struct key *new_pair(const char *type)
{
    struct algorithm *algorithm = provider_find(OSSL_PROVIDER_get0_provider_ctx(ours), type);
    struct key *key = key_new(algorithm);

    if (strcmp(type, "EC") == 0)
        assert_true(ec_key_set_group(key, ec_group_by_name(algorithm, "secp256k1")));
    assert_true(key->kind->generate(key));
    return key;
}

static void assert_only_the_pair_holds(const struct key *pair, struct blob secret)
{
    struct key *copy = key_copy(pair, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);

    assert_true(holds_piece(pair, pair->kind->key_size, secret.bytes, secret.size));
    assert_false(holds_piece(copy, pair->kind->key_size, secret.bytes, secret.size));
    key_free(copy);
}

static void test_each_kind_of_key(ossl_unused void **state)
{
    static const char *const types[] = {"gls254", "modp2048", "schnorrq",
                                        "X25519", "ED25519",  "EC"};

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const struct ecx_type_facts *facts = ecx_facts_of(types[i]);
        struct key *pair = new_pair(types[i]);
        struct blob half;

        half.size = pair->kind->export_private(pair, half.bytes);
        assert_only_the_pair_holds(pair, half);
        if (facts && facts->signs)
            assert_only_the_pair_holds(pair, eddsa_hash(libctx, half.size, half, (struct blob){0}));
        key_free(pair);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_each_kind_of_key)};

    libctx =
        context_with("curves = gls254, modp2048, schnorrq\nreplace_ec = yes\nreplace_ecx = yes");
    ours = OSSL_PROVIDER_load(libctx, "curvesmith");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    OSSL_PROVIDER_unload(ours);
    OSSL_LIB_CTX_free(libctx);
    return failures != 0;
}
