/* Signed digits and split scalars add up to the scalar again. */
#include "curve/digits.h"
#include "curve/catalogue.h"
#include "curve/endomorphism.h"
#include "curve/standard/standard.h"
#include "test/support/support.h"

static void shift_and_add(BIGNUM *sum, unsigned shift, int digit)
{
    assert_true(BN_lshift(sum, sum, (int)shift));
    assert_true(digit < 0 ? BN_sub_word(sum, -digit) : BN_add_word(sum, digit));
}

static void digits_give_the_scalar(void **state)
{
    BIGNUM *sum = BN_new();

    (void)state;
    for (unsigned bits = 1; bits <= NUMBER_BITS; bits++) {
        struct number k = bits % 3 ? extreme_number(bits) : random_number(bits);
        unsigned width = 2 + random_word() % 6, gap = width;
        int8_t naf[NUMBER_BITS + 1];

        BN_zero(sum);
        for (unsigned i = bits / width + 1; i-- > 0;) {
            struct digit digit = booth_digit(&k, i, width);

            assert_in_range(digit.magnitude, 0, 1 << (width - 1));
            shift_and_add(sum, width,
                          digit.negative ? -(int)digit.magnitude : (int)digit.magnitude);
        }
        assert_number_is(&k, sum);

        BN_zero(sum);
        naf_vartime(naf, &k, bits, width);
        for (unsigned i = bits + 1; i-- > 0; gap++) {
            if (naf[i] != 0) {
                assert_true(gap >= width && naf[i] % 2 != 0);
                assert_in_range(naf[i] < 0 ? -naf[i] : naf[i], 1, (1 << (width - 1)) - 1);
                gap = 0;
            }
            shift_and_add(sum, 1, naf[i]);
        }
        assert_number_is(&k, sum);
    }
    BN_free(sum);
}

static BIGNUM *from_hex(const char *hex, BN_CTX *context)
{
    BIGNUM *r = BN_CTX_get(context);

    assert_true(BN_hex2bn(&r, hex));
    return r;
}

/* The rounding constants times the basis give (2^320, 0, ..., 0) but for half a row each. So each
 * multiple that split_scalar() takes is off by at most 1/2 + 2^-64, which bounds the parts. */
static void check_bounds(const struct endomorphism *map, BN_CTX *context)
{
    BIGNUM *error = BN_CTX_get(context), *reach = BN_CTX_get(context), *t = BN_CTX_get(context);

    for (unsigned i = 0; i < map->parts; i++) {
        BN_zero(error);
        BN_zero(reach);
        assert_true(i > 0 || BN_set_bit(error, 64 * ROUNDING_WORDS));
        for (unsigned row = 0; row < map->parts; row++) {
            BIGNUM *entry = from_hex(map->basis[row][i], context);

            assert_true(BN_mul(t, entry, from_hex(map->rounding[row], context), context));
            assert_true(BN_sub(error, error, t) && BN_uadd(reach, reach, entry));
        }
        assert_true(BN_rshift1(reach, reach) && BN_add_word(reach, 2));
        assert_true(BN_ucmp(error, reach) < 0);
        assert_true(BN_rshift(t, reach, 32) && BN_add(reach, reach, t));
        assert_in_range(BN_num_bits(reach), 1, map->part_bits);
    }
}

static void check_splitting(const struct curve *curve)
{
    const struct endomorphism *map = curve->endomorphism;
    struct number order = curve->n;
    BN_CTX *context = BN_CTX_new();
    struct splitter splitter;

    assert_non_null(map);
    BN_CTX_start(context);
    BIGNUM *n = number_to_bignum(&order), *eigenvalue = from_hex(map->eigenvalue, context);
    BIGNUM *sum = BN_CTX_get(context);
    check_bounds(map, context);
    splitter_init(&splitter, map);
    for (int round = 0; round < 2000; round++) {
        struct number k = operand_below(&order);
        struct part parts[PARTS_MAX];

        split_scalar(parts, &k, &splitter);
        BN_zero(sum);
        for (unsigned i = map->parts; i-- > 0;) {
            BIGNUM *part = number_to_bignum(&parts[i].magnitude);

            assert_in_range(BN_num_bits(part), 0, map->part_bits);
            BN_set_negative(part, parts[i].negative != 0);
            assert_true(BN_mul(sum, sum, eigenvalue, context) &&
                        BN_mod_add(sum, sum, part, n, context));
            BN_free(part);
        }
        assert_number_is(&k, sum);
    }
    BN_free(n);
    BN_CTX_end(context);
    BN_CTX_free(context);
}

static void parts_are_short_and_give_the_scalar(void **state)
{
    (void)state;
    check_splitting(&catalogue_find("gls254")->curve);
    check_splitting(&catalogue_find("oef31m7")->curve);
    check_splitting(&standard_find("secp256k1")->curve);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_give_the_scalar),
        cmocka_unit_test(parts_are_short_and_give_the_scalar),
    };

    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
