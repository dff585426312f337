/* The keys that describe the field. */
#include <strings.h>

#include "curve/file/algebra.h"
#include "curve/file/numeral.h"
#include "curve/file/reading.h"
#include "field/odd/field.h"

#define BIT(key) (1U << (key))

static const struct {
    const char *name, *openssl_name;
    unsigned keys;
} families[] = {
    [FAMILY_PRIME] = {"prime", "prime-field", BIT(CURVE_KEY_P)},
    [FAMILY_OEF] = {"oef", "oef", BIT(CURVE_KEY_P) | BIT(CURVE_KEY_M) | BIT(CURVE_KEY_OMEGA)},
    [FAMILY_BINARY] = {"binary", "characteristic-two-field", BIT(CURVE_KEY_POLY)},
};

const char *curve_family_name(enum family family)
{
    return families[family].name;
}

static bool read_family(struct reading *reading)
{
    const char *text = reading->value[CURVE_KEY_FIELD];

    for (unsigned family = 0; family < COUNT_OF(families); family++) {
        if (strcasecmp(text, families[family].name) == 0 ||
            strcasecmp(text, families[family].openssl_name) == 0) {
            reading->file->type.curve.family = family;
            return true;
        }
    }
    if (unsupported_form(text))
        return REFUSE(reading, CURVE_KEY_FIELD, "%s", unsupported_form(text));
    return REFUSE(reading, CURVE_KEY_FIELD, "\"%.40s\" is not prime, binary or oef", text);
}

static bool has_keys_of_family(struct reading *reading, enum family family)
{
    for (unsigned key = CURVE_KEY_P; key <= CURVE_KEY_POLY; key++)
        if (reading->value[key] && !(families[family].keys & BIT(key)))
            return REFUSE(reading, key, "this key does not go with field = %s",
                          families[family].name);
    for (unsigned key = CURVE_KEY_P; key <= CURVE_KEY_POLY; key++)
        if (families[family].keys & BIT(key) && !require_key(reading, key))
            return false;
    return true;
}

static bool read_polynomial(struct reading *reading)
{
    unsigned *exponents = reading->file->type.curve.poly;
    const char *text = reading->value[CURVE_KEY_POLY];
    const char *problem = numeral_parse_polynomial(exponents, text);

    if (problem)
        return REFUSE(reading, CURVE_KEY_POLY, "%s",
                      unsupported_form(text) ? unsupported_form(text) : problem);
    if (!polynomial_is_irreducible_vartime(exponents))
        return REFUSE(reading, CURVE_KEY_POLY, "the polynomial is reducible");
    reading->largest_element = (struct number){0};
    for (unsigned i = 0; i < exponents[0]; i++)
        reading->largest_element.word[i / 64] |= UINT64_C(1) << i % 64;
    return true;
}

/* A screen that needs no randomness; the proof has the real test. Base 2 would pass every
 * composite 2^k - 1 with a prime k. */
static bool passes_fermat_test(const struct number *p)
{
    struct odd_field field;
    union element power, one;

    if (!odd_field_init_prime(&field, p, BACKEND_PORTABLE))
        return false;
    element_from_small(&one, 1, &field);
    element_from_small(&power, 3, &field);
    element_pow_vartime(&power, &power, 0, &field);
    return element_is_equal(&power, &one, &field);
}

static bool read_prime(struct reading *reading)
{
    struct curve *curve = &reading->file->type.curve;
    struct number p;

    if (!read_natural(reading, CURVE_KEY_P, &p))
        return false;
    if (number_length_vartime(&p) <= 2)
        return REFUSE(reading, CURVE_KEY_P, "must be a prime above 3");
    if (curve->family == FAMILY_OEF && number_length_vartime(&p) > 64)
        return REFUSE(reading, CURVE_KEY_P,
                      "too large for an extension field: the limit is 64 bits");
    if (!passes_fermat_test(&p))
        return REFUSE(reading, CURVE_KEY_P, "the number is not prime%s",
                      decimal_hint(reading->value[CURVE_KEY_P]));
    curve->p = words_to_hex_vartime(reading->file->text.p, p.word, NUMBER_WORDS);
    reading->largest_element = p;
    reading->largest_element.word[0]--;
    return true;
}

/* Goes on from GF(p), to which omega belongs. */
static bool read_extension(struct reading *reading)
{
    struct curve *curve = &reading->file->type.curve;
    uint64_t p = reading->largest_element.word[0] + 1;
    struct number degree, omega, q = {{1}};

    if (!read_natural(reading, CURVE_KEY_M, &degree))
        return false;
    if (number_length_vartime(&degree) > 64 || degree.word[0] < 2 ||
        degree.word[0] > OEF_DEGREE_MAX)
        return REFUSE(reading, CURVE_KEY_M, "the degree must be from 2 to %d", OEF_DEGREE_MAX);
    curve->degree = (unsigned)degree.word[0];
    for (unsigned i = 0; i < curve->degree; i++)
        if (words_add_product(q.word, q.word, p - 1, NUMBER_WORDS))
            return REFUSE(reading, CURVE_KEY_M, "the field is too large: the limit is 576 bits");

    if (!read_element(reading, CURVE_KEY_OMEGA, &omega))
        return false;
    if (!binomial_is_irreducible_vartime(p, curve->degree, omega.word[0]))
        return REFUSE(reading, CURVE_KEY_OMEGA, "the polynomial X^%u - omega is reducible modulo p",
                      curve->degree);
    curve->omega = words_to_hex_vartime(reading->file->text.omega, omega.word, NUMBER_WORDS);
    reading->largest_element = q;
    reading->largest_element.word[0]--;
    return true;
}

bool read_field(struct reading *reading)
{
    if (!require_key(reading, CURVE_KEY_FIELD) || !read_family(reading))
        return false;
    enum family family = reading->file->type.curve.family;

    if (!has_keys_of_family(reading, family))
        return false;
    if (family == FAMILY_BINARY)
        return read_polynomial(reading);
    return read_prime(reading) && (family == FAMILY_PRIME || read_extension(reading));
}
