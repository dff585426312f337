/* Extension fields against BIGNUM polynomials, and square roots in fields of both kinds. */
#include "field/odd/field.h"
#include "test/support/support.h"
#include "test/support/vectors.h"

#define OPERANDS 6

static BN_CTX *context;

static void assert_element_equal(const union element *a, const union element *b,
                                 const struct odd_field *f)
{
    assert_memory_equal(a->word, b->word, f->words * sizeof *a->word);
}

static union element some_element(const struct odd_field *f)
{
    struct number a = random_word() % 8 ? operand_below(&f->largest) : f->largest, back;
    union element r;

    element_from_number(&r, &a, f);
    element_to_number(&back, &r, f);
    assert_number_equal(&a, &back);
    return r;
}

static void split_into_digits(BIGNUM **digits, const union element *a, const struct odd_field *f)
{
    struct number packed;

    element_to_number(&packed, a, f);
    BIGNUM *rest = number_to_bignum(&packed);
    for (unsigned i = 0; i < f->words; i++) {
        digits[i] = BN_CTX_get(context);
        assert_true(BN_set_word(digits[i], BN_div_word(rest, f->extension.p)));
    }
    BN_free(rest);
}

static void check_product(const union element *product, const union element *a,
                          const union element *b, const struct odd_field *f)
{
    BIGNUM *x[OEF_DEGREE_MAX], *y[OEF_DEGREE_MAX], *z[OEF_DEGREE_MAX];
    uint64_t omega = oef_coefficient_to_word(f->extension.omega, &f->extension);
    unsigned m = f->words;

    BN_CTX_start(context);
    BIGNUM *sum = BN_CTX_get(context), *term = BN_CTX_get(context);
    BIGNUM *p = words_to_bignum(&f->extension.p, 1);
    split_into_digits(x, a, f);
    split_into_digits(y, b, f);
    split_into_digits(z, product, f);
    for (unsigned k = 0; k < m; k++) {
        BN_zero(sum);
        for (unsigned i = 0; i < m; i++)
            assert_true(BN_mul(term, x[i], y[(m + k - i) % m], context) &&
                        BN_mul_word(term, i > k ? omega : 1) && BN_add(sum, sum, term));
        assert_true(BN_nnmod(sum, sum, p, context));
        assert_int_equal(BN_cmp(sum, z[k]), 0);
    }
    BN_free(p);
    BN_CTX_end(context);
}

static void check_frobenius(const union element *a, const struct odd_field *f)
{
    union element power, image, repeated = *a;

    element_from_small(&power, 1, f);
    for (int bit = 63; bit >= 0; bit--) {
        element_sqr(&power, &power, f);
        if (f->extension.p >> bit & 1)
            element_mul(&power, &power, a, f);
    }
    oef_frobenius(image.word, a->word, 1, &f->extension);
    assert_element_equal(&image, &power, f);
    for (unsigned i = 0; i < f->words; i++) {
        for (unsigned prefix = (f->words - 1) / 2; prefix > 0; prefix /= 2) {
            if (prefix == i) {
                oef_frobenius(image.word, a->word, i, &f->extension);
                assert_element_equal(&image, &repeated, f);
            }
        }
        oef_frobenius(repeated.word, repeated.word, 1, &f->extension);
    }
    assert_element_equal(&repeated, a, f);
}

static void check_identities(const union element *a, const union element *b,
                             const struct odd_field *f)
{
    union element r, s;

    element_add(&r, a, b, f);
    element_sub(&s, a, b, f);
    element_add(&r, &r, &s, f);
    element_halve(&r, &r, f);
    assert_element_equal(&r, a, f);

    element_invert(&r, a, f);
    element_invert_vartime(&s, a, f);
    assert_element_equal(&r, &s, f);
    element_mul(&r, &r, a, f);
    element_from_small(&s, !element_is_zero(a, f), f);
    assert_element_equal(&r, &s, f);
}

/* Returns whether `a` is a square. */
static bool check_roots(const union element *a, const struct odd_field *f)
{
    union element square, root;

    element_sqr(&square, a, f);
    assert_true(element_sqrt_vartime(&root, &square, f));
    if (element_sign_vartime(&root, f) != element_sign_vartime(a, f))
        element_negate(&root, &root, f);
    assert_element_equal(&root, a, f);

    bool is_square = element_is_square_vartime(a, f);
    assert_int_equal(element_sqrt_vartime(&root, a, f), is_square);
    return is_square;
}

static void check_extension(uint64_t p, unsigned degree, uint64_t omega)
{
    struct odd_field f;
    union element a, b, r;

    odd_field_init_extension(&f, p, degree, omega);
    for (int i = 0; i < OPERANDS; i++) {
        a = some_element(&f);
        b = some_element(&f);
        element_mul(&r, &a, &b, &f);
        check_product(&r, &a, &b, &f);
        element_sqr(&r, &a, &f);
        check_product(&r, &a, &a, &f);
        check_identities(&a, &b, &f);
    }
    struct number dense = random_number(number_length_vartime(&f.largest) - 1);
    element_from_number(&a, &dense, &f);
    check_frobenius(&a, &f);
    check_roots(&a, &f);
}

static void every_field_of_baileys_tables(void **state)
{
    (void)state;
    for_each_table_field(check_extension);
}

static void fields_at_the_limits(void **state)
{
    const uint64_t goldilocks = 0xffffffff00000001, largest_prime = 0xffffffffffffffc5;

    (void)state;
    for (int i = 0; i < 4; i++) {
        check_extension(5, 2, 2);
        check_extension(5, 32, 2);
        check_extension(goldilocks, 5, 3);
        check_extension(goldilocks, 9, 7);
        check_extension(largest_prime, 8, 2);
        check_extension(0x1fffffffffffffff, 9, 37);
    }
}

static void frobenius_constants_match_table_5_1(void **state)
{
    static const uint64_t printed[] = {1, 1513477736, 1513477735, 2147483646, 634005911, 634005912};
    struct oef_field f;

    (void)state;
    oef_init_vartime(&f, 0x7fffffff, 6, 7);
    for (unsigned j = 0; j < f.degree; j++)
        assert_int_equal(oef_coefficient_to_word(f.frobenius[0].factor[j], &f), printed[j]);
}

static void prime_fields_have_roots_whatever_divides_p_minus_1(void **state)
{
    static const char *const primes[] = {
        "5",
        "11",
        "10001",
        "ffffffff00000001",
        "ffffffffffffffffffffffffffffffff000000000000000000000001",
        "100000000000000000000000000000000000000000000000000000000000051",
        "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
        "800000000000000000000000000000000000000000000000000000000000005f",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(primes); i++) {
        struct number p = number_from_hex_vartime(primes[i]), plain;
        BIGNUM *modulus = number_to_bignum(&p);
        struct odd_field f;

        assert_true(odd_field_init_prime(&f, &p, backend_best()));
        for (int j = 0; j < 5 * OPERANDS; j++) {
            union element a = some_element(&f), b = some_element(&f);

            check_identities(&a, &b, &f);
            element_to_number(&plain, &a, &f);
            BIGNUM *x = number_to_bignum(&plain);
            assert_int_equal(check_roots(&a, &f), BN_kronecker(x, modulus, context) >= 0);
            BN_free(x);
        }
        BN_free(modulus);
    }
}

static void a_root_modulo_a_composite_is_right_or_refused(void **state)
{
    struct odd_field f;
    union element a, root;

    (void)state;
    assert_true(odd_field_init_prime(&f, &(struct number){{561}}, BACKEND_PORTABLE));
    for (int value = 0; value < 561; value++) {
        element_from_small(&a, value, &f);
        if (element_sqrt_vartime(&root, &a, &f)) {
            element_sqr(&root, &root, &f);
            assert_element_equal(&root, &a, &f);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_baileys_tables),
        cmocka_unit_test(fields_at_the_limits),
        cmocka_unit_test(frobenius_constants_match_table_5_1),
        cmocka_unit_test(prime_fields_have_roots_whatever_divides_p_minus_1),
        cmocka_unit_test(a_root_modulo_a_composite_is_right_or_refused),
    };

    context = BN_CTX_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    BN_CTX_free(context);
    return failures != 0;
}
