#include "provider/native/signature_der.h"

#include <limits.h>

#include <openssl/ec.h>

enum {
    TAG_INTEGER = 0x02,
    TAG_SEQUENCE = 0x30,
    ONE_LENGTH_BYTE = 0x81, /* comes before a length from 128 to 255 */
};

/* A positive integer has a clear top bit. */
static size_t integer_size(unsigned bits)
{
    return bits / 8 + 1;
}

size_t signature_size_max(const struct group_sizes *sizes)
{
    size_t content = 2 * (2 + integer_size(sizes->order_bits));

    return (content < 128 ? 2 : 3) + content;
}

static uint8_t *write_integer(uint8_t *der, const struct number *value, size_t size)
{
    size_t sign_byte = size > NUMBER_BYTES;

    der[0] = TAG_INTEGER;
    der[1] = (uint8_t)size;
    der[2] = 0;
    words_to_bytes(der + 2 + sign_byte, size - sign_byte, value->word);
    return der + 2 + size;
}

size_t signature_to_der(uint8_t *der, const struct signature *signature)
{
    size_t r_size = integer_size(number_length_vartime(&signature->r));
    size_t s_size = integer_size(number_length_vartime(&signature->s));
    size_t content = 2 + r_size + 2 + s_size;
    uint8_t *next = der;

    *next++ = TAG_SEQUENCE;
    if (content >= 128)
        *next++ = ONE_LENGTH_BYTE;
    *next++ = (uint8_t)content;
    next = write_integer(next, &signature->r, r_size);
    next = write_integer(next, &signature->s, s_size);
    return (size_t)(next - der);
}

/* Takes the low bytes of whatever element stands at `*position`. */
static bool read_integer(struct number *value, const uint8_t *der, size_t size, size_t *position)
{
    if (*position + 2 > size)
        return false;
    size_t length = der[*position + 1], kept = length < NUMBER_BYTES ? length : NUMBER_BYTES;
    *position += 2 + length;
    if (*position > size)
        return false;
    words_from_bytes(value->word, NUMBER_WORDS, der + *position - kept, kept);
    return true;
}

/* Reads loosely, and leaves all the rules to the comparison. */
bool signature_from_der(struct signature *signature, const uint8_t *der, size_t size)
{
    uint8_t strict[SIGNATURE_BYTES_MAX];
    size_t position = size > 1 && der[1] == ONE_LENGTH_BYTE ? 3 : 2;

    return read_integer(&signature->r, der, size, &position) &&
           read_integer(&signature->s, der, size, &position) &&
           signature_to_der(strict, signature) == size && memcmp(strict, der, size) == 0;
}

bool signature_is_oversized(const uint8_t *der, size_t size)
{
    const uint8_t *next = der;
    uint8_t *strict = NULL;
    ECDSA_SIG *signature = size <= INT_MAX ? d2i_ECDSA_SIG(NULL, &next, (long)size) : NULL;
    bool is_strict = signature && i2d_ECDSA_SIG(signature, &strict) == (int)size &&
                     memcmp(strict, der, size) == 0;

    OPENSSL_free(strict);
    ECDSA_SIG_free(signature);
    return is_strict;
}
