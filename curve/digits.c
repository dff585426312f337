#include "curve/digits.h"

void naf_vartime(int8_t *digits, const struct number *k, unsigned bits, unsigned width)
{
    uint64_t carry = 0;

    memset(digits, 0, bits + 1);
    for (unsigned i = 0; i <= bits;) {
        /* Skips the zeros, or the ones that a carry turns to zeros. */
        uint64_t ahead = words_bits(k->word, NUMBER_WORDS, i, 63) + carry;
        unsigned zeros = (unsigned)__builtin_ctzll(ahead | UINT64_C(1) << 48);

        i += zeros;
        if (zeros == 48)
            continue;
        uint64_t window = ahead >> zeros & ((1U << width) - 1);
        carry = window >> (width - 1);
        digits[i] = (int8_t)(window - (carry << width));
        i += width;
    }
}
