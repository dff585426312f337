/* `ECDH`, through OpenSSL alone and through us. */
#include "test/support/ec_specimens.h"

static const char *const names[] = {"ecdh-cofactor-mode", "kdf-type", "kdf-digest",   "kdf-outlen",
                                    "kdf-digest-props",   "kdf-ukm",  "no such thing"};

static void describe_algorithm(OSSL_LIB_CTX *libctx, const void *subject)
{
    EVP_KEYEXCH *exchange = EVP_KEYEXCH_fetch(libctx, "ECDH", NULL);
    const char *description = EVP_KEYEXCH_get0_description(exchange);

    (void)subject;
    set_topic("the algorithm");
    show("%s: %s", EVP_KEYEXCH_get0_name(exchange), description ? description : "");
    show_names(EVP_KEYEXCH_gettable_ctx_params(exchange));
    show_names(EVP_KEYEXCH_settable_ctx_params(exchange));
    observe(1, "description and lists");
    EVP_KEYEXCH_free(exchange);
}

static void test_the_algorithm(void **state)
{
    (void)state;
    compare_with_stock(describe_algorithm, NULL);
}

static void pair_each_kind(OSSL_LIB_CTX *libctx, const void *specimen)
{
    EVP_PKEY *peers[EC_KINDS + 2];

    for (enum ec_kind kind = 0; kind < EC_KINDS; kind++)
        peers[kind] = ec_key_of(libctx, specimen, kind);
    peers[EC_KINDS] = EVP_PKEY_Q_keygen(libctx, NULL, "EC", "secp256k1");
    peers[EC_KINDS + 1] = EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-224");
    for (enum ec_kind kind = 0; kind < EC_KINDS; kind++) {
        EVP_PKEY *key = ec_key_of(libctx, specimen, kind);
        EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

        observe(EVP_PKEY_derive_init(context), "starting");
        observe_each_room(context);
        for (size_t i = 0; i < COUNT_OF(peers); i++) {
            observe(EVP_PKEY_derive_set_peer(context, peers[i]), "checked peer %zu", i);
            observe(EVP_PKEY_derive_set_peer_ex(context, peers[i], 0), "peer %zu", i);
            if (i != EC_PARAMETERS) /* with which OpenSSL crashes */
                observe_deriving(context, 128);
        }
        observe_each_room(context);
        EVP_PKEY_CTX_free(context);
        EVP_PKEY_free(key);
    }
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        EVP_PKEY_free(peers[i]);
}

static void test_each_kind_of_key(void **state)
{
    (void)state;
    compare_on_some_curves(pair_each_kind, "derive");
}

static int get_params(void *context, OSSL_PARAM *params)
{
    return EVP_PKEY_CTX_get_params(context, params);
}

static EVP_PKEY_CTX *started(OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer,
                             const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    observe(EVP_PKEY_derive_init_ex(context, params), "starting");
    observe(EVP_PKEY_derive_set_peer_ex(context, peer, 0), "the peer");
    return context;
}

static void try_value(EVP_PKEY_CTX *context, OSSL_PARAM value)
{
    bool is_query = strcmp(value.key, "kdf-digest-props") == 0;
    const OSSL_PARAM params[] = {value, TEXT_PARAM(is_query ? "kdf-digest" : NULL, "SHA1"),
                                 OSSL_PARAM_END};
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(context);

    if (observe(EVP_PKEY_CTX_set_params(copy, params), "setting")) {
        observe_getting(get_params, copy, value.key);
        observe_deriving(copy, 128);
    }
    EVP_PKEY_CTX_free(copy);
}

static void try_each_value(EVP_PKEY_CTX *context, const char *curve, const char *name)
{
    static const char *const words[] = {"",         "nonsense", "X963KDF", "x963kdf",
                                        "SHAKE256", "sha512",   "NULL",    "provider=default"};
    static int integers[] = {-2, -1, 0, 1, 2, 100, 200};
    OSSL_PARAM values[COUNT_OF(words) + COUNT_OF(integers) + 4] = {
        OSSL_PARAM_octet_string(name, "octets", 6),
        OSSL_PARAM_octet_string(name, "", 0),
        OSSL_PARAM_octet_string(name, NULL, 0),
        OSSL_PARAM_utf8_string(name, "SHA384", 0),
    };

    for (size_t i = 0; i < COUNT_OF(words); i++)
        values[4 + i] = TEXT_PARAM(name, words[i]);
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        values[4 + COUNT_OF(words) + i] = OSSL_PARAM_construct_int(name, &integers[i]);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        set_topic("%s, %s with value %zu", curve, name, i);
        try_value(context, values[i]);
    }
}

static void set_each_value(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    const OSSL_PARAM kdf[] = {
        TEXT_PARAM("kdf-type", "X963KDF"),
        INT_PARAM("kdf-outlen", 40),
        TEXT_PARAM("kdf-digest", "SHA256"),
        OCTETS_PARAM("kdf-ukm", specimen->point),
        OSSL_PARAM_END,
    };
    EVP_PKEY *peer = ec_key_of(libctx, specimen, EC_OTHER_PUBLIC);
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);

    for (int has_kdf = 0; has_kdf <= 1; has_kdf++) {
        EVP_PKEY_CTX *context = started(libctx, key, peer, has_kdf ? kdf : NULL);

        show_names(EVP_PKEY_CTX_gettable_params(context));
        show_names(EVP_PKEY_CTX_settable_params(context));
        observe_each_room(context);
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            observe_getting(get_params, context, names[i]);
            try_each_value(context, specimen->curve, names[i]);
        }
        EVP_PKEY_CTX_free(context);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(peer);
}

static void test_parameters(void **state)
{
    (void)state;
    compare_on_some_curves(set_each_value, "derive");
}

/* A context follows its keys. */
static void change_keys_in_use(OSSL_LIB_CTX *libctx, const void *subject)
{
    const struct ec_specimen *specimen = subject;
    EVP_PKEY *peer = ec_key_of(libctx, specimen, EC_OTHER_PUBLIC);
    EVP_PKEY *key = ec_key_of(libctx, specimen, EC_PAIR);
    EVP_PKEY_CTX *context = started(libctx, key, peer, NULL);

    observe_deriving(context, 128);
    observe_deriving_a_key(context);
    observe(EVP_PKEY_set1_encoded_public_key(peer, specimen->point.bytes, specimen->point.size),
            "changing the peer");
    observe_deriving(context, 128);
    observe(EVP_PKEY_set_int_param(key, "use-cofactor-flag", 1), "changing the key");
    EVP_PKEY_free(key);
    EVP_PKEY_free(peer);
    observe_deriving(context, 128);
    EVP_PKEY_CTX_free(context);
}

static void test_every_curve(void **state)
{
    (void)state;
    compare_on_every_curve(change_keys_in_use, "derive");
}

int main(void)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_algorithm),
        cmocka_unit_test(test_each_kind_of_key),
        cmocka_unit_test(test_parameters),
        cmocka_unit_test(test_every_curve),
    };

    return run_differential(tests, COUNT_OF(tests), EC_SETTINGS) != 0;
}
