/* The papers' multi-precision methods against BIGNUM. */
#include "test/support/support.h"
#include "tool/papers/rivals/rivals.h"

static BN_CTX *context;

/* Uniform, or made of the words that upset carries and quotient estimates. */
static void fill(uint64_t *a, size_t words)
{
    const uint64_t awkward[] = {
        0, 0, 1, UINT64_MAX, UINT64_MAX, UINT64_MAX - 1, INT64_MAX, (uint64_t)INT64_MIN};
    bool is_uniform = random_word() % 3 == 0;

    for (size_t i = 0; i < words; i++)
        a[i] = is_uniform ? random_word() : awkward[random_word() % COUNT_OF(awkward)];
}

/* A BIGNUM that lasts until the end of the round. */
static BIGNUM *big(const uint64_t *a, size_t words)
{
    BIGNUM *value = words_to_bignum(a, words), *r = BN_copy(BN_CTX_get(context), value);

    BN_free(value);
    return r;
}

static void assert_is(const uint64_t *a, size_t words, const BIGNUM *expected)
{
    assert_int_equal(BN_cmp(big(a, words), expected), 0);
}

/* An odd modulus and two residues, in both forms. */
struct round {
    struct montgomery_divisor m;
    size_t words;
    integer a, b, r;
    BIGNUM *big_m, *big_a, *big_b, *expected;
};

static void residue(uint64_t *a, const struct divisor *m)
{
    integer small = {random_word() % 3};

    fill(a, m->words);
    if (random_word() % 8 == 0)
        memcpy(a, small, sizeof small);
    else if (random_word() % 8 == 0)
        words_sub(a, m->value, small, m->words);
    classical_divide_vartime(NULL, a, a, m->words, m);
}

static void run_rounds(size_t count, void (*check)(struct round *t))
{
    const size_t sizes[] = {1, 1, 2, 2, 3, 4, 4, 5, 6, 8, 9, 16, 31, 32};

    for (size_t i = 0; i < count; i++) {
        struct round t = {.words = sizes[i % COUNT_OF(sizes)]};
        integer value;

        do {
            fill(value, t.words);
            value[t.words - 1] >>= random_word() % 2 * (random_word() % 64);
            value[0] |= 1;
        } while (value[t.words - 1] == 0 || !montgomery_init_vartime(&t.m, value, t.words));
        residue(t.a, &t.m.divisor);
        residue(t.b, &t.m.divisor);
        BN_CTX_start(context);
        t.big_m = big(value, t.words);
        t.big_a = big(t.a, t.words);
        t.big_b = big(t.b, t.words);
        t.expected = BN_CTX_get(context);
        check(&t);
        BN_CTX_end(context);
    }
}

/* Asserts that r 2^shift = expected, and r is reduced. */
static void assert_shifted_result(struct round *t, size_t shift)
{
    BIGNUM *r = big(t->r, t->words);

    assert_true(BN_cmp(r, t->big_m) < 0);
    assert_true(BN_mod_lshift_quick(r, r, (int)shift, t->big_m));
    assert_int_equal(BN_cmp(r, t->expected), 0);
}

static void check_sums(struct round *t)
{
    modular_add_vartime(t->r, t->a, t->b, &t->m.divisor);
    assert_true(BN_mod_add(t->expected, t->big_a, t->big_b, t->big_m, context));
    assert_shifted_result(t, 0);
    modular_sub_vartime(t->r, t->a, t->b, &t->m.divisor);
    assert_true(BN_mod_sub(t->expected, t->big_a, t->big_b, t->big_m, context));
    assert_shifted_result(t, 0);
    modular_halve_vartime(t->r, t->r, &t->m.divisor);
    assert_shifted_result(t, 1);
}

static void check_division(struct round *t)
{
    uint64_t x[2 * INTEGER_WORDS], quotient[INTEGER_WORDS + 1];
    size_t x_words = t->words + random_word() % (t->words + 1);
    BIGNUM *big_quotient = BN_CTX_get(context);
    struct barrett barrett;

    memset(x, 0, sizeof x);
    fill(x, x_words);
    assert_true(BN_div(big_quotient, t->expected, big(x, x_words), t->big_m, context));
    classical_divide_vartime(quotient, t->r, x, x_words, &t->m.divisor);
    assert_is(quotient, x_words - t->words + 1, big_quotient);
    assert_shifted_result(t, 0);
    barrett_init_vartime(&barrett, &t->m.divisor);
    barrett_reduce_vartime(t->r, x, &barrett, &t->m.divisor);
    assert_shifted_result(t, 0);
}

static void check_products(struct round *t)
{
    uint64_t product[2 * INTEGER_WORDS];

    karatsuba_ofman_vartime(product, t->a, t->b, t->words);
    assert_true(BN_mul(t->expected, t->big_a, t->big_b, context));
    assert_is(product, 2 * t->words, t->expected);
    assert_true(BN_mod(t->expected, t->expected, t->big_m, context));
    montgomery_reduce_vartime(t->r, product, 2 * t->words, &t->m);
    assert_shifted_result(t, 64 * t->words);
    cios_vartime(t->r, t->a, t->b, &t->m);
    assert_shifted_result(t, 64 * t->words);
}

static void arithmetic_matches(void **state)
{
    (void)state;
    run_rounds(1000, check_sums);
    run_rounds(4000, check_division);
    run_rounds(1500, check_products);
}

static void check_inversions(struct round *t)
{
    const struct {
        integer_inversion *invert;
        size_t scale; /* the result is 2^scale / a */
    } methods[] = {
        {euclid_invert_vartime, 0},
        {binary_euclid_invert_vartime, 0},
        {savas_koc_invert_vartime, 0},
        {almost_invert_integer_vartime, 0},
        {kaliski_montgomery_invert_vartime, t->m.divisor.bits},
        {savas_koc_montgomery_invert_vartime, 64 * t->words},
    };
    BIGNUM *inverse = BN_mod_inverse(BN_CTX_get(context), t->big_a, t->big_m, context);

    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        assert_false(methods[i].invert(t->r, (const integer){0}, &t->m));
        memcpy(t->r, t->a, sizeof t->r);
        assert_int_equal(methods[i].invert(t->r, t->r, &t->m), inverse != NULL);
        if (!inverse)
            continue;
        assert_true(BN_mod_lshift(t->expected, inverse, (int)methods[i].scale, t->big_m, context));
        assert_shifted_result(t, 0);
    }
}

static void inversions_match_or_refuse(void **state)
{
    (void)state;
    run_rounds(700, check_inversions);
}

/* The exponent is b. */
static void check_powers(struct round *t)
{
    static struct digit_powers powers;
    unsigned digit_bits = 1 + random_word() % DIGIT_BITS_MAX;

    assert_true(BN_mod_exp(t->expected, t->big_a, t->big_b, t->big_m, context));
    montgomery_power_vartime(t->r, t->a, t->b, t->words, &t->m);
    assert_shifted_result(t, 0);
    m_ary_precompute_vartime(&powers, t->a, digit_bits, &t->m);
    m_ary_power_vartime(t->r, &powers, t->b, t->words, &t->m);
    assert_shifted_result(t, 0);

    bool has_inverse = BN_mod_inverse(BN_CTX_get(context), t->big_a, t->big_m, context);
    memset(&powers, 0, sizeof powers);
    assert_int_equal(recoded_precompute_vartime(&powers, t->a, digit_bits, &t->m), has_inverse);
    if (has_inverse) {
        recoded_power_vartime(t->r, &powers, t->b, t->words, &t->m);
        assert_shifted_result(t, 0);
    }
}

static void powers_match(void **state)
{
    (void)state;
    run_rounds(140, check_powers);
}

static void recoding_is_canonical(void **state)
{
    int8_t digits[65];

    (void)state;
    for (uint64_t e = 0; e < 5000; e++) {
        size_t count = canonical_recode_vartime(digits, &e, 1);

        assert_int_equal(signed_digits_value_vartime(digits, count), e);
        for (size_t i = 1; i < count; i++)
            assert_int_equal(digits[i] * digits[i - 1], 0);
    }
}

static void check_special_form(unsigned n, uint64_t c, bool is_plus)
{
    integer value = {0}, offset = {c}, r;
    uint64_t x[2 * INTEGER_WORDS];
    struct special_form form;
    struct divisor m;

    value[n / 64] = UINT64_C(1) << n % 64;
    if (is_plus)
        words_add(value, value, offset, COUNT_OF(value));
    else
        words_sub(value, value, offset, COUNT_OF(value));
    assert_true(divisor_init_vartime(&m, value, INTEGER_WORDS));
    assert_true(special_form_init_vartime(&form, &m));
    for (int round = 0; round < 20; round++) {
        BN_CTX_start(context);
        BIGNUM *expected = BN_CTX_get(context);
        fill(x, 2 * m.words);
        if (round % 4 == 0) /* a multiple of the modulus */
            words_mul(x, value, m.words, (const integer){random_word()}, m.words);
        mohan_adiga_reduce_vartime(r, x, &form, &m);
        assert_true(BN_mod(expected, big(x, 2 * m.words), big(value, m.words), context));
        assert_is(r, m.words, expected);
        BN_CTX_end(context);
    }
}

static void mohan_adiga_matches(void **state)
{
    const unsigned powers[] = {4, 31, 63, 64, 65, 127, 128, 248, 255, 256, 521, 576, 2047};
    struct special_form form;
    struct divisor m;

    (void)state;
    check_special_form(255, 95, true);
    check_special_form(248, 81, true);
    for (size_t i = 0; i < 2 * COUNT_OF(powers); i++) {
        unsigned n = powers[i / 2];

        check_special_form(n, 1, i % 2);
        check_special_form(n, n < 128 ? (UINT64_C(1) << n / 2) - 1 : UINT64_MAX, i % 2);
    }
    assert_true(
        divisor_init_vartime(&m, (const uint64_t[]){UINT64_MAX, UINT64_MAX - 1, UINT64_MAX}, 3));
    assert_false(special_form_init_vartime(&form, &m)); /* P-192, whose c has 65 bits */
}

static void bad_moduli_are_refused(void **state)
{
    const uint64_t values[][2] = {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {UINT64_MAX - 1, UINT64_MAX}};
    struct montgomery_divisor m;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_false(montgomery_init_vartime(&m, values[i], 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_matches),  cmocka_unit_test(inversions_match_or_refuse),
        cmocka_unit_test(powers_match),        cmocka_unit_test(recoding_is_canonical),
        cmocka_unit_test(mohan_adiga_matches), cmocka_unit_test(bad_moduli_are_refused),
    };

    context = BN_CTX_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    BN_CTX_free(context);
    return failures;
}
