#include "field/oef/field.h"

#include <assert.h>

#include "field/oef/subfield_montgomery.h"

#define POLYNOMIAL_UNROLL
#include "field/oef/polynomial.inc"

/* The exponent is public. Going from its low end keeps the products off the chain of squarings. */
static uint64_t coefficient_pow(uint64_t a, uint64_t exponent, const struct oef_field *f)
{
    uint64_t r = f->one;

    for (; exponent; exponent >>= 1, a = coefficient_mul(a, a, f))
        if (exponent & 1)
            r = coefficient_mul(r, a, f);
    return r;
}

/* X^(jp) = omega^floor(jp / m) X^(jp mod m). */
static void first_frobenius_vartime(struct frobenius *r, const struct oef_field *f)
{
    unsigned m = f->degree, step = (unsigned)(f->p % m), target = 0;
    uint64_t step_factor = coefficient_pow(f->omega, f->p / m, f), factor = f->one;

    r->power = 1;
    for (unsigned j = 0; j < m; j++) {
        r->factor[j] = factor;
        r->target[j] = (uint8_t)target;
        factor = coefficient_mul(factor, step_factor, f);
        target += step;
        if (target >= m) {
            factor = coefficient_times_omega(factor, f);
            target -= m;
        }
    }
}

static void frobenius_compose(struct frobenius *r, const struct frobenius *next,
                              const struct oef_field *f)
{
    r->power += next->power;
    for (unsigned j = 0; j < f->degree; j++) {
        r->factor[j] = coefficient_mul(r->factor[j], next->factor[r->target[j]], f);
        r->target[j] = next->target[r->target[j]];
    }
}

static void init_frobenius_vartime(struct oef_field *f)
{
    struct frobenius *map = f->frobenius;
    unsigned goal = f->degree - 1;

    first_frobenius_vartime(map, f);
    for (int bit = 30 - __builtin_clz(goal); bit > 0; bit--, map++) {
        map[1] = map[0];
        frobenius_compose(&map[1], &map[0], f);
        if (goal >> bit & 1)
            frobenius_compose(&map[1], &f->frobenius[0], f);
    }
}

void oef_init_vartime(struct oef_field *f, uint64_t p, unsigned degree, uint64_t omega)
{
    f->p = p;
    f->p_inverse = word_inverse(p);
    f->degree = degree;
    f->is_narrow = p <= UINT64_MAX / degree;
    f->one = (0 - p) % p;
    f->r_squared = (uint64_t)((uint128_t)f->one * f->one % p);
    f->omega = oef_coefficient_from_word(omega, f);
    init_frobenius_vartime(f);
}

uint64_t oef_coefficient_from_word(uint64_t word, const struct oef_field *f)
{
    return coefficient_mul(word, f->r_squared, f);
}

uint64_t oef_coefficient_to_word(uint64_t coefficient, const struct oef_field *f)
{
    return coefficient_reduce(coefficient, f);
}

void oef_from_number_vartime(uint64_t *r, const struct number *a, const struct oef_field *f)
{
    struct number rest = *a;

    for (unsigned i = 0; i < f->degree; i++) {
        uint64_t remainder = 0;

        for (size_t j = (number_length_vartime(&rest) + 63) / 64; j-- > 0;) {
            uint64_t quotient = (uint64_t)(((uint128_t)remainder << 64 | rest.word[j]) / f->p);

            remainder = rest.word[j] - quotient * f->p;
            rest.word[j] = quotient;
        }
        r[i] = oef_coefficient_from_word(remainder, f);
    }
}

void oef_to_number(struct number *r, const uint64_t *a, const struct oef_field *f)
{
    *r = (struct number){0};
    for (unsigned done = 0; done < f->degree; done++) {
        uint128_t carry = oef_coefficient_to_word(a[f->degree - 1 - done], f);

        for (unsigned j = 0; j <= done && j < NUMBER_WORDS; j++, carry >>= 64) {
            carry += (uint128_t)r->word[j] * f->p;
            r->word[j] = (uint64_t)carry;
        }
    }
}

void oef_add(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct oef_field *f)
{
    polynomial_add(r, a, b, f, f->degree);
}

void oef_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct oef_field *f)
{
    polynomial_sub(r, a, b, f, f->degree);
}

void oef_halve(uint64_t *r, const uint64_t *a, const struct oef_field *f)
{
    polynomial_halve(r, a, f, f->degree);
}

void oef_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct oef_field *f)
{
    polynomial_mul(r, a, b, f, f->degree);
}

void oef_sqr(uint64_t *r, const uint64_t *a, const struct oef_field *f)
{
    polynomial_sqr(r, a, f, f->degree);
}

void oef_scale(uint64_t *r, const uint64_t *a, uint64_t coefficient, const struct oef_field *f)
{
    for (unsigned i = 0; i < f->degree; i++)
        r[i] = coefficient_mul(a[i], coefficient, f);
}

void oef_frobenius(uint64_t *r, const uint64_t *a, unsigned power, const struct oef_field *f)
{
    const struct frobenius *map = &f->frobenius[31 - __builtin_clz(power)];
    uint64_t scaled[OEF_DEGREE_MAX];

    assert(map < f->frobenius + COUNT_OF(f->frobenius) && map->power == power);
    for (unsigned j = 0; j < f->degree; j++)
        scaled[j] = coefficient_mul(a[j], map->factor[j], f);
    for (unsigned j = 0; j < f->degree; j++)
        r[map->target[j]] = scaled[j];
}

/* r = the product of the other conjugates of a. Returns the norm, ar, which is a coefficient.
 * With t(k) = a^(p + ... + p^k), t(2k) = t(k) t(k)^(p^k) and t(k + 1) = (a t(k))^p, so the bits of
 * m - 1 give a chain to t(m - 1). */
NEVER_INLINE uint64_t conjugates(uint64_t *r, const uint64_t *a, const struct oef_field *f)
{
    uint64_t t[OEF_DEGREE_MAX], image[OEF_DEGREE_MAX] = {0};
    unsigned goal = f->degree - 1;

    oef_frobenius(t, a, 1, f);
    for (int bit = 30 - __builtin_clz(goal); bit >= 0; bit--) {
        oef_frobenius(image, t, goal >> (bit + 1), f);
        oef_mul(t, t, image, f);
        if (goal >> bit & 1) {
            oef_mul(t, t, a, f);
            oef_frobenius(t, t, 1, f);
        }
    }
    oef_mul(image, t, a, f);
    memcpy(r, t, f->degree * sizeof *r);
    return image[0];
}

void oef_invert(uint64_t *r, const uint64_t *a, const struct oef_field *f)
{
    uint64_t norm = conjugates(r, a, f);

    oef_scale(r, r, coefficient_pow(norm, f->p - 2, f), f);
}
