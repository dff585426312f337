/* The tau-adic digits of a scalar add up to it, when tau is replaced by its eigenvalue. */
#include "curve/binary/tau.h"
#include "curve/standard/standard.h"
#include "field/prime/modulus.h"
#include "test/support/support.h"

#define SCALARS 40

/* The root of x^2 - mu x + 2 whose m-th power is 1, in Montgomery form. */
static struct number eigenvalue(const struct curve *curve, int mu, const struct modulus *n)
{
    BN_CTX *context = BN_CTX_new();
    BIGNUM *order = number_to_bignum(&n->value), *root = BN_dup(order), *power = BN_new();
    BIGNUM *degree = BN_new();

    assert_true(BN_sub_word(root, 7) && BN_mod_sqrt(root, root, order, context));
    assert_true(mu == 1 ? BN_add_word(root, 1) : BN_sub_word(root, 1));
    if (BN_is_odd(root))
        assert_true(BN_add(root, root, order));
    assert_true(BN_rshift1(root, root) && BN_set_word(degree, curve->poly[0]));
    assert_true(BN_mod_exp(power, root, degree, order, context));
    if (!BN_is_one(power)) /* the two roots add up to mu */
        assert_true(BN_sub(root, order, root) &&
                    (mu == 1 ? BN_add_word(root, 1) : BN_sub_word(root, 1)));

    struct number r = number_from_bignum(root);
    mod_to_montgomery(&r, &r, n);
    BN_free(order);
    BN_free(root);
    BN_free(power);
    BN_free(degree);
    BN_CTX_free(context);
    return r;
}

static void check_curve(const struct curve *curve)
{
    const struct number one = {{1}}, order = curve->n;
    unsigned m = curve->poly[0];
    bool a = curve->a.word[0];
    struct modulus n;

    assert_true(modulus_init(&n, &order, backend_best()));
    struct number tau = eigenvalue(curve, a ? 1 : -1, &n);
    for (unsigned length = m + TAU_EXCESS_MIN; length <= m + TAU_EXCESS_MAX; length++) {
        struct tau_recoder recoder;
        uint8_t digit[NUMBER_BITS + TAU_EXCESS_MAX];

        tau_recoder_init(&recoder, m, length, a, &order);
        for (unsigned round = 0; round < SCALARS; round++) {
            struct number k = operand_below(&order), sum = {0};

            tau_recode(digit, &k, &recoder);
            for (unsigned i = length; i-- > 0;) {
                assert_in_range(digit[i], 0, 1);
                mod_mul(&sum, &sum, &tau, &n);
                (digit[i] ? mod_add : mod_sub)(&sum, &sum, &one, &n);
            }
            assert_number_equal(&sum, &k);
        }
    }
}

static void digits_add_up_at_every_length(void **state)
{
    static const char *const names[] = {"wap-wsg-idm-ecid-wtls1",
                                        "sect163k1",
                                        "sect233k1",
                                        "sect239k1",
                                        "sect283k1",
                                        "sect409k1",
                                        "sect571k1"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_curve(standard_numbers(standard_find(names[i])));
}

/* The bound that tau.c rests on, which random scalars seldom come near. */
static void elements_of_norm_10_fit_the_excess(void **state)
{
    unsigned longest = 0;

    (void)state;
    for (int i = 0; i < 2 * 9 * 9; i++) {
        int mu = i & 1 ? 1 : -1, x = i / 2 % 9 - 4, y = i / 18 - 4;
        unsigned digits = 0;

        if (x * x + mu * x * y + 2 * y * y > 10)
            continue;
        for (; x != 0 || y != 0; digits++) {
            int half = x >> 1;

            x = y + mu * half;
            y = -half;
        }
        longest = digits > longest ? digits : longest;
    }
    assert_int_equal(longest, TAU_EXCESS_MIN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_add_up_at_every_length),
        cmocka_unit_test(elements_of_norm_10_fit_the_excess),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
