/* In odd characteristic: irreducible binomials, and the j-invariant. */
#include "curve/equation.h"
#include "curve/file/algebra.h"

uint64_t word_mul_vartime(uint64_t a, uint64_t b, uint64_t p)
{
    return (uint64_t)((uint128_t)a * b % p);
}

uint64_t word_pow_vartime(uint64_t base, uint128_t exponent, uint64_t p)
{
    uint64_t power = 1;

    for (; exponent; exponent >>= 1, base = word_mul_vartime(base, base, p))
        if (exponent & 1)
            power = word_mul_vartime(power, base, p);
    return power;
}

/* Bailey's Theorem 1, in a form that needs no factoring of p - 1: omega is no d-th power for any
 * prime d that divides the degree. His Algorithm 8 asks less, and accepts reducible binomials. */
bool binomial_is_irreducible_vartime(uint64_t p, unsigned degree, uint64_t omega)
{
    if (omega % p == 0 || (degree % 4 == 0 && p % 4 != 1))
        return false;
    for (unsigned d = 2, rest = degree; rest > 1; d++) {
        if (rest % d == 0 && ((p - 1) % d != 0 || word_pow_vartime(omega, (p - 1) / d, p) == 1))
            return false;
        while (rest % d == 0)
            rest /= d;
    }
    return true;
}

/* The subfield of degree d is spanned by the powers of X^(m / d). */
static unsigned degree_of(const union element *a, unsigned m)
{
    for (unsigned d = 1;; d++) {
        bool is_spanned = m % d == 0;

        for (unsigned i = 0; i < m && is_spanned; i++)
            is_spanned = a->word[i] == 0 || i % (m / d) == 0;
        if (is_spanned)
            return d;
    }
}

/* j = 1728 * 4a^3 / (4a^3 + 27b^2) */
static struct j_invariant odd_j_invariant(const struct curve *curve)
{
    struct j_invariant j = {
        .is_0 = number_is_zero(&curve->a), .is_1728 = number_is_zero(&curve->b), .degree = 1};
    union element numerator, discriminant, factor;
    struct equation e;
    const struct odd_field *f = &e.odd;

    equation_init(&e, curve, BACKEND_PORTABLE);
    element_from_small(&numerator, 4, f);
    for (unsigned i = 0; i < 3; i++)
        element_mul(&numerator, &numerator, &e.a, f);
    element_from_small(&discriminant, 27, f);
    for (unsigned i = 0; i < 2; i++)
        element_mul(&discriminant, &discriminant, &e.b, f);
    element_add(&discriminant, &discriminant, &numerator, f);
    j.is_undefined = element_is_zero(&discriminant, f);

    if (curve->degree > 1) {
        element_invert_vartime(&factor, &discriminant, f);
        element_mul(&factor, &factor, &numerator, f);
        j.degree = degree_of(&factor, curve->degree);
    }
    return j;
}

struct j_invariant j_invariant_vartime(const struct curve *curve)
{
    return curve_has_characteristic_2(curve) ? binary_j_invariant_vartime(curve)
                                             : odd_j_invariant(curve);
}
