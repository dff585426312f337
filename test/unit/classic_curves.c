/* The papers' group laws and scalar multiplications against the fast engines. */
#include <stdio.h>

#include "curve/catalogue.h"
#include "curve/engine.h"
#include "curve/literal.h"
#include "curve/scheme/ecdh.h"
#include "curve/scheme/ecdsa.h"
#include "curve/standard/standard.h"
#include "test/support/support.h"
#include "tool/papers/rivals/rivals.h"

struct pair {
    struct group *classic, *fast;
};

static struct pair pair_new(const struct curve *curve, enum classic_method method)
{
    struct pair pair = {group_new(curve, (struct engine_choice){BACKEND_CLASSIC, method}),
                        group_new(curve, (struct engine_choice){.backend = backend_best()})};

    assert_non_null(pair.classic);
    assert_non_null(pair.fast);
    assert_int_equal(group_backend(pair.classic), BACKEND_CLASSIC);
    return pair;
}

static void pair_free(struct pair pair)
{
    group_free(pair.classic);
    group_free(pair.fast);
}

/* Key generation, agreement and signatures with the key k. `other` is the peer's key and nonce. */
static void compare(struct pair pair, const struct number *k, const struct number *other)
{
    uint8_t secrets[2][ELEMENT_BYTES_MAX], digest[NUMBER_BYTES];
    struct signature signatures[2];
    struct point points[2], peer;

    group_public_key(pair.classic, &points[0], k);
    group_public_key(pair.fast, &points[1], k);
    assert_true(group_points_equal(pair.fast, &points[0], &points[1]));

    group_public_key(pair.fast, &peer, other);
    ecdh_derive(pair.classic, secrets[0], k, &peer);
    ecdh_derive(pair.fast, secrets[1], k, &peer);
    assert_memory_equal(secrets[0], secrets[1], group_sizes(pair.fast)->element_bytes);

    random_bytes(digest, sizeof digest);
    bool is_signed = ecdsa_sign(pair.fast, &signatures[1], k, other, digest, sizeof digest);
    assert_int_equal(ecdsa_sign(pair.classic, signatures, k, other, digest, sizeof digest),
                     is_signed);
    assert_memory_equal(&signatures[0], &signatures[1], sizeof *signatures);
    assert_int_equal(ecdsa_verify_vartime(pair.classic, signatures, points, digest, sizeof digest),
                     is_signed);
    assert_int_equal(ecdsa_verify_vartime(pair.classic, signatures, &peer, digest, sizeof digest),
                     ecdsa_verify_vartime(pair.fast, signatures, &peer, digest, sizeof digest));
}

static void compare_at_random(struct pair pair, int rounds)
{
    while (rounds > 0) {
        struct number k = operand_below(&pair.fast->order.value);
        struct number other = operand_below(&pair.fast->order.value);

        if (!number_is_zero(&k) && !number_is_zero(&other)) {
            compare(pair, &k, &other);
            rounds--;
        }
    }
}

static scalar_multiplication *const multiplications[] = {
    double_and_add_vartime,    add_and_subtract_vartime,   signed_digit_vartime,
    montgomery_ladder_vartime, sliding_window_naf_vartime,
};

static enum classic_method last_method(const struct curve *curve)
{
    return curve->family == FAMILY_PRIME ? CLASSIC_KULIYEV : CLASSIC_LEHTINEN;
}

static void every_curve_of_the_catalogue(void **state)
{
    (void)state;
    for (size_t i = 0; i < catalogue_size; i++) {
        const struct curve *curve = &catalogue[i].curve;

        if (curve->family == FAMILY_QUADRATIC || curve->family == FAMILY_MODP)
            continue;
        for (enum classic_method method = 0; method <= last_method(curve); method++) {
            struct pair pair = pair_new(curve, method);

            compare_at_random(pair, curve->family == FAMILY_PRIME ? 2 : 12);
            assert_int_equal(pair.classic->table.memory != NULL, curve->family == FAMILY_BINARY);
            assert_int_equal(classic_curve_of(pair.classic)->multiply == base_phi_vartime,
                             strcmp(curve->name, "oef31m7") == 0);
            pair_free(pair);
        }
    }
}

static void every_standard_curve(void **state)
{
    (void)state;
    for (size_t i = 0; standard_at(i); i++) {
        const struct curve *curve = standard_numbers(standard_at(i));

        for (enum classic_method method = 0; method <= last_method(curve); method++) {
            struct pair pair = pair_new(curve, method);

            compare_at_random(pair, 1);
            pair_free(pair);
        }
    }
}

static void every_multiplication_under_every_law(void **state)
{
    const struct {
        const char *name;
        const struct group_law *law;
    } cases[] = {
        {"ec2n155", &binary_affine_law}, {"oef61m3", &affine_law},     {"c1p160", &affine_law},
        {"c1p160", &jacobian_law},       {"c1p160", &homogeneous_law}, {"p255c95", &jacobian_law},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(multiplications); i++) {
        size_t index = i / COUNT_OF(multiplications);
        struct pair pair = pair_new(&catalogue_find(cases[index].name)->curve, CLASSIC_FERNANDES);

        classic_curve_of(pair.classic)->law = cases[index].law;
        classic_curve_of(pair.classic)->multiply = multiplications[i % COUNT_OF(multiplications)];
        compare_at_random(pair, 3);
        pair_free(pair);
    }
}

static void each_setting_picks_its_papers_methods(void **state)
{
    const struct group_law *laws[] = {&jacobian_law, &jacobian_law, &homogeneous_law};
    struct group *gls = group_new(&catalogue_find("gls254")->curve,
                                  (struct engine_choice){.backend = BACKEND_CLASSIC});

    (void)state;
    for (enum classic_method method = 0; method <= CLASSIC_KULIYEV; method++) {
        struct pair pair = pair_new(&catalogue_find("p255c95")->curve, method);
        const struct classic_curve *c = classic_curve_of(pair.classic);

        assert_ptr_equal(c->law, laws[method]);
        assert_true(c->a_is_minus_3 && c->field.has_special_form);
        assert_int_equal(c->one.word[0] == 1, method == CLASSIC_FERNANDES); /* else Montgomery's */
        pair_free(pair);
    }
    assert_int_not_equal(group_backend(gls), BACKEND_CLASSIC);
    group_free(gls);
}

/* Traces next to the Hasse bound, where expansions are longest. */
static void base_phi_serves_other_subfield_curves(void **state)
{
    static const struct curve curves[] = {
        {.name = "t = 30",
         EXTENSION_FIELD(0x10f, 3, 6),
         .a = {{1}},
         .b = {{0x7e}},
         .gx = {{0x94aca}},
         .gy = {{0xabf5c8}},
         .n = {{0x14137}},
         .h = {{0xf2}}},
        {.name = "t = -36",
         EXTENSION_FIELD(0x14b, 5, 3),
         .a = {{1}},
         .b = {{0x36}},
         .gx = {{0xe6bdcbfe4}},
         .gy = {{0xef99388023}},
         .n = {{0x283891d4d}},
         .h = {{0x170}}},
    };

    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(curves); i++) {
        struct curve curve = curves[i / 2];
        bool has_true_cofactor = i % 2;

        if (!has_true_cofactor)
            curve.h.word[0] = i == 0 ? 0xf4 : 0x16e;
        struct pair pair = pair_new(&curve, CLASSIC_LEHTINEN);
        assert_int_equal(classic_curve_of(pair.classic)->multiply == base_phi_vartime,
                         has_true_cofactor);
        compare_at_random(pair, 500);
        pair_free(pair);
    }
}

/* Tries every encoding with coordinates up to q, and returns how many points were accepted. */
static unsigned compare_encodings(struct pair pair, unsigned q, struct point *last)
{
    const unsigned forms = POINT_UNCOMPRESSED | POINT_COMPRESSED | POINT_HYBRID;
    unsigned count = 0;

    for (unsigned i = 0; i < 6 * (q + 1) * (q + 1); i++) {
        uint8_t bytes[] = {(uint8_t)(2 + i % 6), (uint8_t)(i / 6 % (q + 1)),
                           (uint8_t)(i / 6 / (q + 1))};
        size_t size = bytes[0] < 4 ? 2 : 3;
        struct point points[2];

        if (size == 2 && bytes[2] != 0)
            continue;
        enum refusal refusal = group_decode_point(pair.fast, &points[1], bytes, size, forms);
        assert_int_equal(group_decode_point(pair.classic, points, bytes, size, forms), refusal);
        if (refusal != ACCEPTED)
            continue;
        assert_true(group_points_equal(pair.fast, &points[0], &points[1]));
        assert_int_equal(group_prove_point_vartime(pair.classic, points),
                         group_prove_point_vartime(pair.fast, points));
        count += bytes[0] == 4;
        *last = points[0];
    }
    return count;
}

static unsigned largest_prime_factor(unsigned n)
{
    unsigned factor = 2;

    while (factor < n)
        if (n % factor == 0)
            n /= factor;
        else
            factor++;
    return n;
}

/* Counts the curve's points, finds a generator, and tries all pairs of scalars. False if the curve
 * has no suitable subgroup. */
static bool check_tiny_curve(struct curve curve, unsigned q, enum classic_method method)
{
    struct point generator;

    curve.n.word[0] = 3;
    curve.h.word[0] = 1;
    struct pair pair = pair_new(&curve, method);
    unsigned points = 1 + compare_encodings(pair, q, &generator);
    unsigned order = largest_prime_factor(points);
    pair_free(pair);
    if (order < 3 || points / order % order == 0)
        return false;

    curve.n.word[0] = order;
    curve.h.word[0] = points / order;
    pair = pair_new(&curve, method);
    assert_int_equal(compare_encodings(pair, q, &generator), order - 1);
    pair_free(pair);

    curve.gx = generator.x;
    curve.gy = generator.y;
    pair = pair_new(&curve, method);
    for (uint64_t k = 1; k < order; k++) {
        for (uint64_t other = 1; other < order; other++) {
            classic_curve_of(pair.classic)->multiply =
                multiplications[random_word() % COUNT_OF(multiplications)];
            compare(pair, &(struct number){{k}}, &(struct number){{other}});
        }
    }
    pair_free(pair);
    return true;
}

static void tiny_curves_in_full(void **state)
{
    static const struct {
        struct curve curve;
        unsigned q;
    } fields[] = {
        {{PRIME_FIELD(5)}, 5},
        {{PRIME_FIELD(17)}, 17},
        {{EXTENSION_FIELD(5, 2, 2)}, 25},
        {{BINARY_FIELD(2, 1, 0)}, 4},
        {{BINARY_FIELD(4, 3, 0)}, 16},
        {{BINARY_FIELD(5, 2, 0)}, 32},
    };
    /* No curve among these is singular over any of the fields. */
    const uint64_t coefficients[][2] = {{0, 1}, {1, 1}, {2, 1}, {3, 2}, {1, 2}, {1, 3}};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        struct curve curve = fields[i].curve;
        unsigned checked = 0;

        for (size_t j = 0; j < COUNT_OF(coefficients); j++) {
            curve.a.word[0] = coefficients[j][0];
            curve.b.word[0] = coefficients[j][1];
            for (enum classic_method method = 0; method <= last_method(&curve); method++)
                checked += check_tiny_curve(curve, fields[i].q, method);
        }
        assert_true(checked > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_curve_of_the_catalogue),
        cmocka_unit_test(every_standard_curve),
        cmocka_unit_test(every_multiplication_under_every_law),
        cmocka_unit_test(each_setting_picks_its_papers_methods),
        cmocka_unit_test(base_phi_serves_other_subfield_curves),
        cmocka_unit_test(tiny_curves_in_full),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
