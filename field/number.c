#include "field/number.h"

uint64_t words_are_equal(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t difference = 0;

    for (size_t i = 0; i < words; i++)
        difference |= a[i] ^ b[i];
    return ct_is_zero(difference);
}

uint64_t words_are_less(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t borrow = 0;

    for (size_t i = 0; i < words; i++)
        borrow = ((~a[i] & b[i]) | (~(a[i] ^ b[i]) & (a[i] - b[i] - borrow))) >> 63;
    return ct_mask(borrow);
}

void words_mul(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b, size_t b_words)
{
    memset(r, 0, a_words * sizeof *r);
    for (size_t i = 0; i < b_words; i++)
        r[a_words + i] = words_add_product(r + i, a, b[i], a_words);
}

void words_shift_right(uint64_t *r, const uint64_t *a, size_t shift, size_t words)
{
    for (size_t i = 0, from = shift / 64; i < words; i++, from++) {
        uint64_t low = from < words ? a[from] : 0, high = from + 1 < words ? a[from + 1] : 0;
        r[i] = low >> shift % 64 | high << 1 << (63 - shift % 64);
    }
}

void words_from_limbs(uint64_t *r, size_t words, const uint64_t *limbs, size_t count,
                      unsigned limb_bits)
{
    uint128_t pending = 0;
    size_t next = 0;

    for (size_t i = 0; i < words; i++, pending >>= 64) {
        for (; next < count && next * limb_bits < 64 * (i + 1); next++)
            pending += (uint128_t)limbs[next] << next * limb_bits % 64;
        r[i] = (uint64_t)pending;
    }
}

static uint64_t big_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

static uint64_t little_endian(uint64_t word)
{
    return __builtin_bswap64(big_endian(word));
}

void words_from_bytes(uint64_t *r, size_t words, const uint8_t *bytes, size_t size)
{
    memset(r, 0, words * sizeof *r);
    for (; size >= 8; size -= 8, r++) {
        memcpy(r, bytes + size - 8, 8);
        *r = big_endian(*r);
    }
    for (size_t i = 0; i < size; i++)
        *r = *r << 8 | bytes[i];
}

void words_to_bytes(uint8_t *bytes, size_t size, const uint64_t *a)
{
    for (; size >= 8; size -= 8, a++) {
        uint64_t word = big_endian(*a);
        memcpy(bytes + size - 8, &word, 8);
    }
    for (size_t i = 0; i < size; i++)
        bytes[size - 1 - i] = (uint8_t)(*a >> 8 * i);
}

void words_from_little_endian(uint64_t *r, size_t words, const uint8_t *bytes, size_t size)
{
    memset(r, 0, words * sizeof *r);
    memcpy(r, bytes, size);
    for (size_t i = 0; i < words; i++)
        r[i] = little_endian(r[i]);
}

void words_to_little_endian(uint8_t *bytes, size_t size, const uint64_t *a)
{
    for (; size >= 8; size -= 8, bytes += 8, a++) {
        uint64_t word = little_endian(*a);
        memcpy(bytes, &word, 8);
    }
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(*a >> 8 * i);
}

void number_from_little_endian(struct number *r, const uint8_t *bytes, size_t bits)
{
    words_from_little_endian(r->word, NUMBER_WORDS, bytes, (bits + 7) / 8);
    r->word[bits / 64] &= (UINT64_C(1) << bits % 64) - 1;
}

void words_from_hex_vartime(uint64_t *r, size_t words, const char *hex)
{
    size_t digits = strlen(hex);

    memset(r, 0, words * sizeof *r);
    for (size_t i = 0; i < digits && i < 16 * words; i++) {
        char digit = hex[digits - 1 - i];
        r[i / 16] |= (uint64_t)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10)
                     << i % 16 * 4;
    }
}

unsigned words_length_vartime(const uint64_t *a, size_t words)
{
    while (words > 0 && a[words - 1] == 0)
        words--;
    return words == 0 ? 0 : (unsigned)(64 * words) - (unsigned)__builtin_clzll(a[words - 1]);
}

bool number_power_less_one_vartime(struct number *r, const struct number *base, unsigned exponent)
{
    words_sub(r->word, base->word, (struct number){{1}}.word, NUMBER_WORDS);
    for (unsigned i = 1; i < exponent; i++) {
        struct number next = {{base->word[0] - 1}};

        if (words_add_product(next.word, r->word, base->word[0], NUMBER_WORDS))
            return false;
        *r = next;
    }
    return true;
}
