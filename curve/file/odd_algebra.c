/* Irreducible binomials, and the j-invariant 1728 * 4a^3 / (4a^3 + 27b^2) of odd characteristic. */
#include "curve/file/algebra.h"
#include "field/prime/modulus.h"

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

struct extension {
    uint64_t p, omega;
    unsigned m;
};

struct element {
    uint64_t coefficient[OEF_DEGREE_MAX];
};

static struct element unpack(const struct extension *field, const char *hex)
{
    struct number rest = number_from_hex_vartime(hex);
    struct element r = {0};

    for (unsigned i = 0; i < field->m; i++)
        r.coefficient[i] = number_divide_by_word_vartime(&rest, field->p);
    return r;
}

/* r += factor * X^exponent */
static void add_term(const struct extension *field, struct element *r, uint64_t factor,
                     uint128_t exponent)
{
    uint64_t *sum = &r->coefficient[exponent % field->m];
    uint128_t term =
        (uint128_t)factor * word_pow_vartime(field->omega, exponent / field->m, field->p);

    *sum = (uint64_t)((term + *sum) % field->p);
}

static struct element multiply(const struct extension *field, struct element a, struct element b)
{
    struct element r = {0};

    for (unsigned i = 0; i < field->m; i++)
        for (unsigned j = 0; j < field->m; j++)
            add_term(field, &r, word_mul_vartime(a.coefficient[i], b.coefficient[j], field->p),
                     i + j);
    return r;
}

static struct element frobenius(const struct extension *field, struct element a)
{
    struct element r = {0};

    for (unsigned i = 0; i < field->m; i++)
        add_term(field, &r, a.coefficient[i], (uint128_t)i * field->p);
    return r;
}

static bool are_equal(struct element a, struct element b)
{
    return words_are_equal(a.coefficient, b.coefficient, OEF_DEGREE_MAX);
}

/* j lies in the same subfields as u / v, for u = 4a^3 and v = -27b^2. */
static void examine_oef(struct j_invariant *j, const struct curve *curve)
{
    const struct extension field = {number_from_hex_vartime(curve->p).word[0],
                                    number_from_hex_vartime(curve->omega).word[0], curve->degree};
    struct element a = unpack(&field, curve->a), b = unpack(&field, curve->b);
    struct element u = {{4}}, v = {{field.p - 27 % field.p}};

    u = multiply(&field, multiply(&field, u, a), multiply(&field, a, a));
    v = multiply(&field, multiply(&field, v, b), b);
    j->is_undefined = are_equal(u, v);

    struct element u_conjugate = u, v_conjugate = v;
    for (; j->degree < field.m; j->degree++) {
        u_conjugate = frobenius(&field, u_conjugate);
        v_conjugate = frobenius(&field, v_conjugate);
        if (field.m % j->degree == 0 &&
            are_equal(multiply(&field, u_conjugate, v), multiply(&field, u, v_conjugate)))
            break;
    }
}

static bool is_singular_over_prime_field(const struct curve *curve)
{
    struct number p = number_from_hex_vartime(curve->p), u = {{4}}, v = {{27}};
    struct number a = number_from_hex_vartime(curve->a), b = number_from_hex_vartime(curve->b);
    struct modulus m;

    modulus_init(&m, &p, BACKEND_PORTABLE);
    mod_to_montgomery(&a, &a, &m);
    mod_to_montgomery(&b, &b, &m);
    for (unsigned i = 0; i < 3; i++)
        mod_mul(&u, &u, &a, &m);
    for (unsigned i = 0; i < 2; i++)
        mod_mul(&v, &v, &b, &m);
    mod_add(&u, &u, &v, &m);
    return number_is_zero(&u);
}

struct j_invariant j_invariant_vartime(const struct curve *curve)
{
    struct j_invariant j = {
        .is_0 = strcmp(curve->a, "0") == 0, .is_1728 = strcmp(curve->b, "0") == 0, .degree = 1};

    if (curve->family == FAMILY_BINARY)
        return binary_j_invariant_vartime(curve);
    if (curve->family == FAMILY_OEF)
        examine_oef(&j, curve);
    else
        j.is_undefined = is_singular_over_prime_field(curve);
    return j;
}
