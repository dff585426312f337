/* Reading curve files: the spellings that are equal, and the message for each fault. */
#include <stdio.h>

#include "curve/catalogue.h"
#include "curve/file/file.h"
#include "curve/file/numeral.h"
#include "test/support/support.h"

#define OEF_FIELD "name = example\nfield = oef\np = 2^61 - 1\nm = 3\nomega = 5\n"
#define OEF_CURVE                                                                                  \
    OEF_FIELD "a = -3\nb = 0x200000000000005a\ngx = 3\n"                                           \
              "gy = 0x1fa98bb2f6354fa1acd32b0b3b413c0069765f21e6b210\n"                            \
              "n = 0x7ffffffffffffff3fffffff1b2a28b43bd756adcf6821d\nh = 1\n"
#define K163_CURVE                                                                                 \
    "name = k163\nfield = binary\npoly = 163, 7, 6, 3, 0\na = 1\nb = 1\n"                          \
    "gx = 0x2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8\n"                                           \
    "gy = 0x289070fb05d38ff58321f2e800536d538ccdaa3d9\n"                                           \
    "n = 0x4000000000000000000020108a2e0cc0d99f8a5ef\nh = 2\n"

static struct curve_fault fault;

static struct curve_file *parse(const char *text)
{
    return curve_file_parse("f", text, strlen(text), &fault);
}

/* `text` without the lines of some keys, such as "gx gy", and then `more`. */
static const char *edited(const char *text, const char *dropped, const char *more)
{
    static char result[2048];
    char *end = result, keys[64];

    snprintf(keys, sizeof keys, " %s ", dropped);
    for (size_t length; *text; text += length) {
        char key[32];

        length = strcspn(text, "\n") + 1;
        snprintf(key, sizeof key, " %.*s ", (int)strcspn(text, " "), text);
        if (!strstr(keys, key))
            end = (char *)memcpy(end, text, length) + length;
    }
    snprintf(end, sizeof result - (size_t)(end - result), "%s", more);
    return result;
}

/* The hashed OID covers the field, a, b, G and n. */
static void assert_same_curve(const char *clean, const char *variant)
{
    struct curve_file *expected = parse(clean), *actual = parse(variant);

    if (!expected || !actual) {
        fail_msg("%s, in\n%s", fault.message, variant);
        return;
    }
    assert_string_equal(actual->type.oid, expected->type.oid);
    assert_number_equal(&actual->type.curve.h, &expected->type.curve.h);
    assert_string_equal(actual->type.curve.name, expected->type.curve.name);
    curve_file_free(expected);
    curve_file_free(actual);
}

static void assert_refused(const char *text, const char *message)
{
    struct curve_file *file = parse(text);

    if (file && curve_file_prove(file, NULL, &fault))
        fail_msg("accepted\n%s", text);
    if (strncmp(fault.message, message, strlen(message)) != 0)
        fail_msg("\"%s\" does not start with \"%s\"", fault.message, message);
    assert_false(fault.is_transient);
    curve_file_free(file);
}

static void documented_example(void **state)
{
    struct curve_file *file = parse(OEF_CURVE "tls_group = FE01\ntls_sigalg = 65282\n");

    (void)state;
    assert_non_null(file);
    assert_string_equal(file->type.oid, CURVESMITH_ARC ".2.11016634.873038.4462354.15082908");
    assert_true(number_is_word_vartime(&file->type.curve.a, 0x1ffffffffffffffc));
    assert_string_equal(file->type.digest, "SHA256");
    assert_int_equal(file->type.tls_group, 0xfe01);
    assert_int_equal(file->type.tls_sigalg, 0xff02);
    assert_int_equal(file->type.security_bits, 61);
    assert_null(file->ec_oid);
    assert_true(curve_file_prove(file, NULL, &fault));
    curve_file_free(file);
}

static void numbers(void **state)
{
    static const struct {
        const char *text, *hex;
    } cases[] = {
        {"10", "a"},
        {"010", "a"},
        {"0x10", "10"},
        {"0X1f", "1f"},
        {"1F", "1f"},
        {"00:10", "10"},
        {"1_000 000", "f4240"},
        {"4 (0x4)", "4"},
        {"17 (0x11)", "11"},
        {"2^8", "100"},
        {"2 ^ 8+2^4 -1", "10f"},
        {"- 1 + 0x10^2", "ff"},
        {"-3", "-3"},
        {"-0", "0"},
        {"1 - 2^4", "-f"},
        {"2^576 - 2^576 + 1", "1"},
        {"", NULL},
        {"0x", NULL},
        {"1.5", NULL},
        {"4 (0x5)", NULL},
        {"2^", NULL},
        {"2^2^2", NULL},
        {"1 +", NULL},
        {"--1", NULL},
        {"2^576", NULL},
        {"2^99999999999", NULL},
        {"999^999", NULL},
        {"0x1 0x2", NULL},
        {"1,000", NULL},
        {"system(1)", NULL},
        {":", NULL},
        {"4 (0x4) 1", NULL},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char hex[2 + 16 * NUMERAL_WORDS] = "-";
        struct numeral value;

        if (!numeral_parse(&value, cases[i].text) != (cases[i].hex != NULL))
            fail_msg("wrong verdict on \"%s\"", cases[i].text);
        if (cases[i].hex) {
            words_to_hex_vartime(hex + value.is_negative, value.word, NUMERAL_WORDS);
            assert_string_equal(hex, cases[i].hex);
        }
    }
}

static void pasted_forms(void **state)
{
    static const char *const variants[][2] = {
        {"poly",
         "POLY = 08:00:00:00:00:00:00:00:00:00:00:00:00:00:00:\r\n    00:00:00:00:00:c9\r\n"},
        {"poly", "poly = 0, 3, 6, 7, 163"},
        {"poly", "poly = 163 7 6 3 0"},
        {"poly", "poly = x^163 + x^7 + x^6 + x^3 + 1"},
        {"field a h", "Field = characteristic-two-field\nA =    1 (0x1)\rH =  2 (0x2)"},
        {"a", "\ta\u00a0=\u00a0\u22121 # in characteristic 2"},
        {"gx gy", "g =\n    04:02:fe:13:c0:53:7b:bc:11:ac:aa:07:d7:93:de:\n"
                  "    4e:6d:5e:5c:94:ee:e8:02:89:07:0f:b0:5d:38:ff: # y\n\n"
                  "\t58:32:1f:2e:80:05:36:d5:38:cc:da:a3:d9\n"},
        {"gx gy", "G = 0302 FE13C053 7BBC11AC AA07D793 DE4E6D5E 5C94EEE8"},
        {"n", "n = 5846006549323611672814741753598448348329118574063"},
    };

    (void)state;
    assert_same_curve(K163_CURVE, "\ufeff" K163_CURVE);
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        assert_same_curve(K163_CURVE, edited(K163_CURVE, variants[i][0], variants[i][1]));
    assert_same_curve(OEF_CURVE, edited(OEF_CURVE, "gx gy",
                                        "g = 02 0000000000000000000000000000000000000000000003"));
}

/* -(X + 91) has two coefficients to negate. */
static void negated_elements(void **state)
{
    (void)state;
    assert_same_curve(OEF_CURVE, edited(OEF_CURVE, "b", "b = -0x3ffffffffffffffbfffffffffffffa6"));
    assert_same_curve(OEF_CURVE, edited(OEF_CURVE, "omega", "omega = 6 - 2^61"));
}

static void faults(void **state)
{
    static const struct {
        const char *text, *dropped, *more, *message;
    } cases[] = {
        {"", "", "", "f: field: missing key"},
        {OEF_CURVE, "name", "", "f: name: missing key"},
        {OEF_CURVE, "omega", "", "f: omega: missing key"},
        {OEF_CURVE, "gx", "", "f: gx: missing key"},
        {OEF_CURVE, "h", "", "f: h: missing key"},
        {OEF_CURVE, "", "order = 1", "f:12: order: unknown key"},
        {OEF_CURVE, "", "B = 1", "f:12: b: repeated key, first given on line 7"},
        {OEF_CURVE, "", "abcdef", "f:12: \"abcdef\": expected \"key = value\""},
        {OEF_CURVE, "", " = 2^61", "f:12: there is no key"},
        {OEF_CURVE, "", "poly = 5, 2, 0", "f:12: poly: this key does not go with field = oef"},
        {OEF_CURVE, "", "g = 04", "f:12: g: give either"},
        {OEF_CURVE, "h", "h =", "f:11: h: the value is empty"},
        {OEF_CURVE, "name", "name = 2fast", "f:11: name: \"2fast\" is not a name"},
        {OEF_CURVE, "name", "name = a\033[2J", "f:11: name: \"a?[2J\" is not a name"},
        {OEF_CURVE, "name", "name = a23456789012345678901234567890123", "f:11: name: "},
        {OEF_CURVE, "field", "field = Montgomery", "f:11: field: Montgomery curves are not"},
        {OEF_CURVE, "", "d = 5", "f:12: d: unknown key; Edwards curves are not"},
        {K163_CURVE, "", "basis = onBasis", "f:10: basis: unknown key; a normal basis is not"},
        {OEF_CURVE, "p", "p = 2^59 - 1", "f:11: p: the number is not prime"},
        {OEF_CURVE, "p", "p = 3", "f:11: p: must be a prime above 3"},
        {OEF_CURVE, "p", "p = -7", "f:11: p: the number must not be negative"},
        {OEF_CURVE, "p", "p = 2^64 + 13", "f:11: p: too large for an extension field"},
        {OEF_CURVE, "m", "m = 33", "f:11: m: the degree must be from 2 to 32"},
        {OEF_CURVE, "m", "m = 10", "f:11: m: the field is too large"},
        {OEF_CURVE, "omega", "omega = 2", "f:11: omega: the polynomial X^3 - omega is reducible"},
        {OEF_CURVE, "b", "b = 2", "f:11: b: the curve is singular"},
        {OEF_CURVE, "gx", "gx = 2^183", "f:11: gx: the number is too large to be an element"},
        {OEF_CURVE, "gy", "gy = 5", "f:11: gy: the point is not on the curve"},
        {OEF_CURVE, "n", "n = 2^183 + 1", "f:11: n: the number is not prime"},
        {OEF_CURVE, "n", "n = 2^127 - 1", "f:11: n: this is not the order of the generator"},
        {OEF_CURVE, "n", "n = 2^127", "f:11: n: the number is not an odd prime"},
        {OEF_CURVE, "h", "h = 2", "f:11: h: wrong cofactor"},
        {OEF_CURVE, "h", "h = 0", "f:11: h: wrong cofactor"},
        {OEF_CURVE, "", "oid = 1.40.1", "f:12: oid: \"1.40.1\" is not an OID"},
        {OEF_CURVE, "", "oid = 1.2.03", "f:12: oid: \"1.2.03\" is not an OID"},
        {OEF_CURVE, "", "oid = 1.2 3", "f:12: oid: \"1.2 3\" is not an OID"},
        {OEF_CURVE, "", "ec_oid = 1.2.3", "f:12: ec_oid: only a prime or binary curve"},
        {OEF_CURVE, "", "tls_group = 0x10000", "f:12: tls_group: \"0x10000\" is not a code point"},
        {OEF_CURVE, "", "allow_weak = maybe", "f:12: allow_weak: \"maybe\" is not yes or no"},
        {K163_CURVE, "poly", "poly = 163, 7, 0", "f:9: poly: the polynomial is reducible"},
        {K163_CURVE, "poly", "poly = 163, 7, 6, 3", "f:9: poly: the polynomial is reducible"},
        {K163_CURVE, "poly", "poly = 163, 7, 6, 0", "f:9: poly: the polynomial is not a trinomial"},
        {K163_CURVE, "poly", "poly = 577, 25, 0", "f:9: poly: the degree is too large"},
        {K163_CURVE, "b", "b = 0", "f:9: b: the curve is singular"},
        {K163_CURVE, "h", "h = 4", "f:9: h: wrong cofactor"},
        {K163_CURVE, "gx gy", "g = 04:01:02", "f:8: g: the point has 3 bytes, and should have 43"},
        {K163_CURVE, "gx gy", "g = 00", "f:8: g: an encoded point must start with"},
        {K163_CURVE, "gx gy", "g = 02 000000000000000000000000000000000000000001",
         "f:8: g: the point is not on the curve"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(edited(cases[i].text, cases[i].dropped, cases[i].more), cases[i].message);
}

static void curves_of_other_forms(void **state)
{
    const char *curve25519 =
        "name = c\nfield = prime\np = 2^255 - 19\na = 486662\nb = 1\ngx = 9\n"
        "gy = 0x20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9\n"
        "n = 2^252 + 0x14def9dea2f79cd65812631a5cf5d3ed\nh = 8\n";
    const char *edwards25519 =
        "a = -1\nb = 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3\n"
        "gx = 0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a\n"
        "gy = 0x6666666666666666666666666666666666666666666666666666666666666658\n";

    (void)state;
    assert_refused(curve25519, "f:7: gy: the point is not on the curve; Montgomery curves are not");
    assert_refused(edited(curve25519, "a b gx gy", edwards25519),
                   "f:9: gy: the point is not on the curve; Edwards curves are not");
}

static void limits(void **state)
{
    static char text[CURVE_FILE_BYTES_MAX + 1];
    size_t length = strlen(memcpy(text, OEF_CURVE, sizeof OEF_CURVE));

    (void)state;
    memset(text + length, '\n', sizeof text - length);
    struct curve_file *file = curve_file_parse("f", text, CURVE_FILE_BYTES_MAX, &fault);
    assert_non_null(file);
    curve_file_free(file);
    assert_null(curve_file_parse("f", text, sizeof text, &fault));
    assert_string_equal(fault.message, "f: the file is too large: the limit is 64 KiB");
    assert_null(curve_file_parse("f", "\xff\xfen\0a\0", 6, &fault));
    assert_non_null(strstr(fault.message, "UTF-16"));
    assert_null(curve_file_read("/dev/zero", &fault));
    assert_string_equal(fault.message, "/dev/zero: not a regular file");
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    for (size_t size = 0; size < strlen(K163_CURVE) - 1; size++)
        assert_null(curve_file_parse("f", K163_CURVE, size, &fault));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documented_example),
        cmocka_unit_test(numbers),
        cmocka_unit_test(pasted_forms),
        cmocka_unit_test(negated_elements),
        cmocka_unit_test(faults),
        cmocka_unit_test(curves_of_other_forms),
        cmocka_unit_test(limits),
        cmocka_unit_test(every_truncation_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
