/* The papers' fields against the field engines. */
#include <stdlib.h>

#include "curve/catalogue.h"
#include "test/support/support.h"
#include "test/support/vectors.h"
#include "tool/papers/rivals/rivals.h"

static struct classic_field field;

static void assert_element_is(const union element *a, const struct number *expected)
{
    struct number value;

    field.to_number(&value, a, &field);
    assert_number_equal(&value, expected);
}

/* Gives every method a and b, where a is also the result. `inverse` is 0 for 0. */
static void check_methods(const struct number *a, const struct number *b,
                          const struct number *product, const struct number *square,
                          const struct number *inverse, bool is_extension)
{
    field_operation *products[] = {field.mul, oef_schoolbook_vartime};
    field_inversion *inversions[] = {field.invert, oef_euclid_vartime, oef_almost_inverse_vartime,
                                     oef_modified_almost_inverse_vartime};
    union element x, y, r;

    field.from_number(&x, a, &field);
    field.from_number(&y, b, &field);
    for (size_t i = 0; i < (is_extension ? COUNT_OF(products) : 1); i++) {
        r = x;
        products[i](&r, &r, &y, &field);
        assert_element_is(&r, product);
    }
    field.sqr(&r, &x, &field);
    assert_element_is(&r, square);
    for (size_t i = 0; i < (is_extension ? COUNT_OF(inversions) : 1); i++) {
        r = x;
        assert_int_equal(inversions[i](&r, &r, &field), !number_is_zero(a));
        if (!number_is_zero(a))
            assert_element_is(&r, inverse);
    }
}

/* In an extension field, half of the operands get coefficients of 0 and p - 1. */
static union element odd_operand(struct number *value, const struct odd_field *f)
{
    union element r;

    *value = operand_below(&f->largest);
    element_from_number(&r, value, f);
    if (f->is_extension && random_word() % 2) {
        for (size_t i = 0; i < f->words; i++)
            if (random_word() % 4 != 0)
                r.word[i] = random_word() % 2 * (f->extension.p - f->extension.one);
        element_to_number(value, &r, f);
    }
    return r;
}

static void check_odd_field(int rounds)
{
    const struct odd_field *f = &field.odd;

    for (int round = 0; round < rounds; round++) {
        struct number a, b, product, square, inverse;
        union element x = odd_operand(&a, f), y = odd_operand(&b, f), r;

        if (round == 0)
            a = (struct number){0}, x = (union element){.word = {0}};
        element_mul(&r, &x, &y, f);
        element_to_number(&product, &r, f);
        element_sqr(&r, &x, f);
        element_to_number(&square, &r, f);
        element_invert(&r, &x, f);
        element_to_number(&inverse, &r, f);
        check_methods(&a, &b, &product, &square, &inverse, f->is_extension);
    }
}

static void check_binary_field(const unsigned poly[5])
{
    classic_binary_field_vartime(&field, poly);
    for (int round = 0; round < 100; round++) {
        struct number a = round % 2 ? random_number(poly[0]) : extreme_number(poly[0]);
        struct number b = round % 3 ? random_number(poly[0]) : extreme_number(poly[0]);
        struct number product, square, inverse;

        if (round < 4)
            a = (struct number){{(uint64_t)round}};
        gf2m_mul(&product, &a, &b, &field.binary);
        gf2m_sqr(&square, &a, &field.binary);
        gf2m_invert(&inverse, &a, &field.binary);
        check_methods(&a, &b, &product, &square, &inverse, false);
    }
}

static void check_prime_field(struct number p)
{
    assert_true(odd_field_init_prime(&field.odd, &p, BACKEND_PORTABLE));
    for (enum classic_method method = CLASSIC_LEHTINEN; method <= CLASSIC_KULIYEV; method++) {
        assert_true(classic_prime_field_vartime(&field, &p, method));
        check_odd_field(30);
    }
}

static void fields_of_the_catalogue(void **state)
{
    (void)state;
    for (size_t i = 0; i < catalogue_size; i++) {
        const struct curve *curve = &catalogue[i].curve;

        if (curve->family == FAMILY_BINARY)
            check_binary_field(curve->poly);
        if (curve->family == FAMILY_PRIME)
            check_prime_field(curve->p);
        if (curve->family == FAMILY_OEF) {
            classic_oef_vartime(&field, curve->p.word[0], curve->degree, curve->omega);
            check_odd_field(300);
        }
    }
}

static void check_table_field(uint64_t p, unsigned degree, uint64_t omega)
{
    classic_oef_vartime(&field, p, degree, omega);
    check_odd_field(8);
}

static void fields_of_baileys_tables(void **state)
{
    (void)state;
    for_each_table_field(check_table_field);
}

static void fields_at_the_limits(void **state)
{
    const unsigned polynomials[][5] = {
        {2, 1, 0},    {7, 6, 0},         {64, 4, 3, 1, 0},   {127, 126, 0}, {155, 93, 0},
        {255, 82, 0}, {128, 7, 2, 1, 0}, {571, 10, 5, 2, 0}, {140, 65, 0},  {576, 13, 4, 3, 0},
    };
    const uint64_t extensions[][3] = {
        {5, 2, 2}, {5, 32, 2}, {7, 3, 2}, {0xffffffffffffffc5, 8, 2}, {0xffffffff00000001, 6, 7},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(polynomials); i++)
        check_binary_field(polynomials[i]);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        classic_oef_vartime(&field, extensions[i][0], (unsigned)extensions[i][1], extensions[i][2]);
        check_odd_field(100);
    }
    check_prime_field(number_from_hex_vartime("5"));
    check_prime_field(number_from_hex_vartime("ffffffffffffffc5"));
    check_prime_field(number_from_hex_vartime("1000000000000000d"));
    assert_false(classic_prime_field_vartime(&field, &(struct number){{256}}, CLASSIC_KULIYEV));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_of_the_catalogue),
        cmocka_unit_test(fields_of_baileys_tables),
        cmocka_unit_test(fields_at_the_limits),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
