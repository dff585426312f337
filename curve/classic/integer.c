#include "curve/classic/integer.h"

bool divisor_init_vartime(struct divisor *m, const uint64_t *value, size_t words)
{
    *m = (struct divisor){.words = integer_words_vartime(value, words),
                          .bits = words_length_vartime(value, words)};
    memcpy(m->value, value, m->words * sizeof *value);
    return m->bits > 1;
}

size_t integer_words_vartime(const uint64_t *a, size_t words)
{
    return (words_length_vartime(a, words) + 63) / 64;
}

int integer_compare_vartime(const uint64_t *a, const uint64_t *b, size_t words)
{
    while (words-- > 0)
        if (a[words] != b[words])
            return a[words] < b[words] ? -1 : 1;
    return 0;
}

bool integer_is_word_vartime(const uint64_t *a, uint64_t word, size_t words)
{
    return a[0] == word && words_are_zero(a + 1, words - 1);
}

uint64_t integer_shift_left_vartime(uint64_t *r, const uint64_t *a, unsigned shift, size_t words)
{
    uint64_t carry = 0;

    for (size_t i = 0; i < words; i++) {
        uint64_t word = a[i];

        r[i] = word << shift | carry;
        carry = word >> 1 >> (63 - shift);
    }
    return carry;
}

void modular_add_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct divisor *m)
{
    if (words_add(r, a, b, m->words) || integer_compare_vartime(r, m->value, m->words) >= 0)
        words_sub(r, r, m->value, m->words);
}

void modular_sub_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct divisor *m)
{
    if (words_sub(r, a, b, m->words))
        words_add(r, r, m->value, m->words);
}

void modular_halve_vartime(uint64_t *r, const uint64_t *a, const struct divisor *m)
{
    bool is_odd = a[0] & 1;
    uint64_t carry = is_odd ? words_add(r, a, m->value, m->words) : 0;

    words_shift_right(r, is_odd ? r : a, 1, m->words);
    r[m->words - 1] |= carry << 63;
}

/* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it supposes that k may be 0 */

/* Steps 4 to 6: the quotient of z[0..k] by a normalised d[0..k), or one more than that. */
static uint64_t estimate_quotient_vartime(const uint64_t *z, const uint64_t *d, size_t k)
{
    uint128_t top = (uint128_t)z[k] << 64 | z[k - 1];
    uint64_t q = z[k] == d[k - 1] ? UINT64_MAX : (uint64_t)(top / d[k - 1]);
    uint128_t rest = top - (uint128_t)q * d[k - 1];

    for (; k > 1 && !(rest >> 64) && (uint128_t)q * d[k - 2] > (rest << 64 | z[k - 2]); q--)
        rest += d[k - 1];
    return q;
}

/* z[0..k] -= q * d[0..k). Returns whether that went below zero. */
static bool subtract_product_vartime(uint64_t *z, const uint64_t *d, uint64_t q, size_t k)
{
    uint64_t borrow = 0;

    for (size_t i = 0; i < k; i++) {
        uint128_t product = (uint128_t)d[i] * q + borrow;

        borrow = (uint64_t)(product >> 64) + (z[i] < (uint64_t)product);
        z[i] -= (uint64_t)product;
    }
    return words_sub(z + k, z + k, &borrow, 1);
}

/* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */

void classical_divide_vartime(uint64_t *quotient, uint64_t *remainder, const uint64_t *x,
                              size_t x_words, const struct divisor *m)
{
    size_t k = m->words;
    unsigned shift = 64 * k - m->bits;
    uint64_t z[2 * INTEGER_WORDS + 2];
    integer d;

    integer_shift_left_vartime(d, m->value, shift, k);
    z[x_words] = integer_shift_left_vartime(z, x, shift, x_words);
    for (size_t i = x_words - k + 1; i-- > 0;) {
        uint64_t q = estimate_quotient_vartime(z + i, d, k);

        if (subtract_product_vartime(z + i, d, q, k)) {
            words_add(z + i, z + i, d, k);
            q--;
        }
        if (quotient)
            quotient[i] = q;
    }
    words_shift_right(remainder, z, shift, k);
}

bool integer_distance_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words)
{
    bool is_less = integer_compare_vartime(a, b, words) < 0;

    words_sub(r, is_less ? b : a, is_less ? a : b, words);
    return is_less;
}

/* With halves a0, a1 and b0, b1, the middle term is a0 b0 + a1 b1 - (a0 - a1)(b0 - b1). */
/* NOLINTNEXTLINE(misc-no-recursion): at most four levels deep */
void karatsuba_ofman_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words)
{
    size_t half = words / 2;
    uint64_t da[INTEGER_WORDS / 2], db[INTEGER_WORDS / 2], middle[3 * INTEGER_WORDS / 2];
    integer cross;

    if (words <= 2 || words % 2 != 0) {
        words_mul(r, a, words, b, words);
        return;
    }
    bool is_negative = integer_distance_vartime(da, a, a + half, half) !=
                       integer_distance_vartime(db, b, b + half, half);
    karatsuba_ofman_vartime(r, a, b, half);
    karatsuba_ofman_vartime(r + words, a + half, b + half, half);
    karatsuba_ofman_vartime(cross, da, db, half);

    memset(middle + words, 0, half * sizeof *middle);
    middle[words] = words_add(middle, r, r + words, words);
    if (is_negative)
        middle[words] += words_add(middle, middle, cross, words);
    else
        middle[words] -= words_sub(middle, middle, cross, words);
    words_add(r + half, r + half, middle, 3 * half);
}

size_t canonical_recode_vartime(int8_t *digits, const uint64_t *e, size_t words)
{
    size_t i = 0, bits = words_length_vartime(e, words);

    for (int carry = 0; i < bits || carry; i++) {
        int pair = (int)words_bits(e, words, i, 2), sum = carry + pair % 2;

        carry = (sum + pair / 2) / 2;
        digits[i] = (int8_t)(sum - 2 * carry);
    }
    return i;
}

int signed_digits_value_vartime(const int8_t *digits, size_t count)
{
    int value = 0;

    while (count-- > 0)
        value = 2 * value + digits[count];
    return value;
}
