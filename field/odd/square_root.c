/* Squares and square roots of public elements, in any field of odd order. */
#include "field/odd/field.h"

#define WINDOW 4
#define NON_SQUARE_TRIES 256

void element_pow_vartime(union element *r, const union element *a, unsigned shift,
                         const struct odd_field *f)
{
    union element powers[1 << WINDOW];
    unsigned windows = (number_length_vartime(&f->largest) + WINDOW - 1) / WINDOW;

    element_from_small(&powers[0], 1, f);
    for (size_t i = 1; i < COUNT_OF(powers); i++)
        element_mul(&powers[i], &powers[i - 1], a, f);
    *r = powers[0];
    while (windows-- > 0) {
        uint64_t digit =
            words_bits(f->largest.word, NUMBER_WORDS, shift + WINDOW * windows, WINDOW);

        for (int i = 0; i < WINDOW; i++)
            element_sqr(r, r, f);
        if (digit != 0)
            element_mul(r, r, &powers[digit], f);
    }
}

static bool is_one(const union element *a, const struct odd_field *f)
{
    union element one;

    element_from_small(&one, 1, f);
    return element_is_equal(a, &one, f);
}

/* Euler's criterion. */
bool element_is_square_vartime(const union element *a, const struct odd_field *f)
{
    union element power;

    element_pow_vartime(&power, a, 1, f);
    return is_one(&power, f) || element_is_zero(a, f);
}

/* The candidates wander over the whole field, since a chosen prime can make every small integer a
 * square, and an extension of even degree makes all of GF(p) squares. */
static bool find_non_square_vartime(union element *r, const struct odd_field *f)
{
    union element step;

    element_from_number(r, &f->largest, f);
    for (int try = 1; try <= NON_SQUARE_TRIES; try++) {
        if (!element_is_square_vartime(r, f))
            return true;
        element_from_small(&step, try, f);
        element_sqr(r, r, f);
        element_add(r, r, &step, f);
    }
    return false;
}

/* The k for which a has order 2^k, or `limit` if it is not below that. */
static unsigned order_exponent_vartime(const union element *a, unsigned limit,
                                       const struct odd_field *f)
{
    union element power = *a, one;
    unsigned k = 0;

    element_from_small(&one, 1, f);
    for (; k < limit && !element_is_equal(&power, &one, f); k++)
        element_sqr(&power, &power, f);
    return k;
}

/* Tonelli and Shanks, with q - 1 = 2^twos * odd. Throughout, root^2 = a * error, and `unity` has
 * order 2^twos, which exceeds that of the error and falls with every pass. */
bool element_sqrt_vartime(union element *r, const union element *a, const struct odd_field *f)
{
    union element root, error, unity;
    unsigned twos = 1;

    if (element_is_zero(a, f)) {
        *r = *a;
        return true;
    }
    while (!number_bit(&f->largest, twos))
        twos++;
    element_pow_vartime(&error, a, twos + 1, f);
    element_mul(&root, &error, a, f);
    element_mul(&error, &error, &root, f);

    unsigned order = order_exponent_vartime(&error, twos, f);
    if (order > 0 && order < twos) {
        if (!find_non_square_vartime(&unity, f))
            return false;
        element_pow_vartime(&unity, &unity, twos, f);
    }
    for (; order > 0; order = order_exponent_vartime(&error, twos, f)) {
        if (order == twos)
            return false;
        for (; twos > order + 1; twos--)
            element_sqr(&unity, &unity, f);
        element_mul(&root, &root, &unity, f);
        element_sqr(&unity, &unity, f);
        element_mul(&error, &error, &unity, f);
        twos--;
    }
    *r = root;
    return true;
}
