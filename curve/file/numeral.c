#include "curve/file/numeral.h"

#include <openssl/crypto.h>
#include <stdlib.h>

#define SEPARATORS " :_"
#define VARIABLES "xXzZuUtT"

static const char not_a_number[] =
    "not a number: write hex, decimal, or a sum of powers like 2^255 + 95";
static const char too_large[] = "the number is too large: the limit is 576 bits";

/* Steps over separators and a 0x prefix. Returns whether there was one. */
static bool skip_hex_prefix(const char **text)
{
    *text += strspn(*text, " ");
    if ((*text)[0] != '0' || ((*text)[1] | ' ') != 'x')
        return false;
    *text += 2;
    return true;
}

/* Reads digits and separators as far as they go. */
static const char *read_literal(struct numeral *r, const char **text, bool is_hex)
{
    is_hex |= skip_hex_prefix(text);
    const char *digit = *text, *end = digit + strspn(digit, "0123456789abcdefABCDEF" SEPARATORS);

    is_hex |= digit + strspn(digit, "0123456789 _") < end;
    if (digit + strspn(digit, SEPARATORS) == end)
        return not_a_number;
    *r = (struct numeral){0};
    for (; digit < end; digit++) {
        if (strchr(SEPARATORS, *digit))
            continue;
        struct numeral next = {.word = {(uint64_t)OPENSSL_hexchar2int((unsigned char)*digit)}};

        if (words_add_product(next.word, r->word, is_hex ? 16 : 10, NUMERAL_WORDS))
            return too_large;
        *r = next;
    }
    *text = end;
    return NULL;
}

static unsigned length_of(const struct numeral *a)
{
    return words_length_vartime(a->word, NUMERAL_WORDS);
}

static bool multiply(struct numeral *r, const struct numeral *factor)
{
    uint64_t product[2 * NUMERAL_WORDS];

    words_mul(product, r->word, NUMERAL_WORDS, factor->word, NUMERAL_WORDS);
    memcpy(r->word, product, sizeof r->word);
    return words_are_zero(product + NUMERAL_WORDS, NUMERAL_WORDS);
}

/* LITERAL or LITERAL^LITERAL. In a polynomial, the variable stands for 2. */
static const char *read_power(struct numeral *r, const char **text, bool is_polynomial)
{
    struct numeral base = {.word = {2}}, exponent = {.word = {1}};
    const char *problem = NULL;

    *text += strspn(*text, " ");
    if (is_polynomial && strspn(*text, VARIABLES) == 1)
        *text += 1 + strspn(*text + 1, " ");
    else
        problem = read_literal(&base, text, false);
    if (!problem && **text == '^') {
        ++*text;
        problem = read_literal(&exponent, text, false);
    }
    if (problem)
        return problem;
    if (length_of(&exponent) > 10)
        return too_large;

    *r = (struct numeral){.word = {1}};
    for (unsigned bit = length_of(&exponent); bit-- > 0;)
        if (!multiply(r, r) || (exponent.word[0] >> bit & 1 && !multiply(r, &base)))
            return too_large;
    return NULL;
}

static const char *read_sum(struct numeral *r, const char **text, bool is_polynomial)
{
    struct numeral total[2] = {0}, term; /* of the added terms, and of the subtracted ones */

    *text += strspn(*text, " ");
    do {
        struct numeral *sum = &total[**text == '-'];

        *text += **text == '+' || **text == '-';
        const char *problem = read_power(&term, text, is_polynomial);
        if (problem)
            return problem;
        if (words_add(sum->word, sum->word, term.word, NUMERAL_WORDS))
            return too_large;
    } while (**text == '+' || **text == '-');

    r->is_negative = words_are_less(total[0].word, total[1].word, NUMERAL_WORDS);
    words_sub(r->word, total[r->is_negative].word, total[!r->is_negative].word, NUMERAL_WORDS);
    return NULL;
}

/* OpenSSL prints a small number twice, as in `4 (0x4)`. */
static const char *read_echo(const struct numeral *value, const char *text)
{
    struct numeral echo;

    if (!*text)
        return NULL;
    if (*text++ != '(' || read_sum(&echo, &text, false) || strcmp(text, ")") != 0)
        return not_a_number;
    if (echo.is_negative != value->is_negative ||
        !words_are_equal(echo.word, value->word, NUMERAL_WORDS))
        return "the number in brackets differs from the one before it";
    return NULL;
}

const char *numeral_parse(struct numeral *r, const char *text)
{
    const char *problem = read_sum(r, &text, false);

    if (!problem)
        problem = read_echo(r, text);
    return !problem && length_of(r) > NUMBER_BITS ? too_large : problem;
}

static const char *read_exponents(struct numeral *r, const char *text)
{
    *r = (struct numeral){0};
    while (*text) {
        char *end;
        unsigned long exponent = strtoul(text, &end, 10);

        if (*text < '0' || *text > '9')
            return "not a list of exponents like 155, 62, 0";
        if (exponent > NUMBER_BITS)
            return too_large;
        if (words_bits(r->word, NUMERAL_WORDS, exponent, 1))
            return "an exponent is repeated";
        r->word[exponent / 64] |= UINT64_C(1) << exponent % 64;
        text = end + strspn(end, ", ");
    }
    return NULL;
}

static const char *read_polynomial(struct numeral *r, const char *text)
{
    const char *last_word = strrchr(text, ' '), *problem;

    /* Hex cannot end in " 0", since the polynomial has a constant term. */
    if (strchr(text, ',') || (last_word && strcmp(last_word, " 0") == 0))
        return read_exponents(r, text);
    if (strpbrk(text, "^("))
        problem = read_sum(r, &text, true);
    else
        problem = read_literal(r, &text, true);
    return problem ? problem : read_echo(r, text);
}

const char *numeral_parse_polynomial(unsigned exponents[5], const char *text)
{
    struct numeral bits;
    const char *problem = read_polynomial(&bits, text);
    unsigned terms = 0;

    if (problem == not_a_number || (!problem && bits.is_negative))
        return "not a polynomial: write its exponents, like 155, 62, 0, or its bits in hex";
    if (problem == too_large || (!problem && length_of(&bits) > NUMBER_BITS + 1))
        return "the degree is too large: the limit is 576";
    if (problem)
        return problem;

    memset(exponents, 0, 5 * sizeof *exponents);
    for (unsigned i = length_of(&bits); i-- > 0;)
        if (words_bits(bits.word, NUMERAL_WORDS, i, 1) && terms++ < 5)
            exponents[terms - 1] = i;
    if (!(bits.word[0] & 1))
        return "the polynomial is reducible, as it has no constant term: end the list with 0";
    if (terms != 3 && terms != 5)
        return "the polynomial is not a trinomial or a pentanomial";
    return NULL;
}

const char *numeral_parse_bytes(uint8_t *bytes, size_t *size, const char *text)
{
    size_t digits = 0;

    skip_hex_prefix(&text);
    for (const char *c = text; *c; c++)
        digits += !strchr(SEPARATORS, *c);
    if (digits > 2 * *size)
        return "the value is too long for the largest field";
    *size = (digits + 1) / 2;
    memset(bytes, 0, *size);

    for (size_t position = digits % 2; *text; text++) {
        int value = OPENSSL_hexchar2int((unsigned char)*text);

        if (strchr(SEPARATORS, *text))
            continue;
        if (value < 0)
            return "not a point in hex, like 04:6b:17:...";
        bytes[position / 2] |= (uint8_t)(position % 2 ? value : value << 4);
        position++;
    }
    return NULL;
}

char *words_to_hex_vartime(char *hex, const uint64_t *a, size_t words)
{
    size_t bits = words_length_vartime(a, words), digits = bits ? (bits + 3) / 4 : 1;

    for (size_t i = 0; i < digits; i++)
        hex[i] = "0123456789abcdef"[words_bits(a, words, 4 * (digits - 1 - i), 4)];
    hex[digits] = '\0';
    return hex;
}
