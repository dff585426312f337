/* Numbers as people write them: hex, decimal, `4 (0x4)` and sums of powers. */
#ifndef CURVE_FILE_NUMERAL_H
#define CURVE_FILE_NUMERAL_H

#include "field/number.h"

/* One word more than a field element, since a polynomial of degree 576 has 577 bits. */
#define NUMERAL_WORDS (NUMBER_WORDS + 1)

struct numeral {
    uint64_t word[NUMERAL_WORDS];
    bool is_negative;
};

/* These return NULL, or the reason why the text is not what they read. */
const char *numeral_parse(struct numeral *r, const char *text);

/* A trinomial or pentanomial over GF(2): a list of exponents, hex, or a sum like x^7 + x + 1. */
const char *numeral_parse_polynomial(unsigned exponents[5], const char *text);

/* A string of at most `*size` bytes, in hex. Sets `*size`. */
const char *numeral_parse_bytes(uint8_t *bytes, size_t *size, const char *text);

/* Lower-case hex without leading zeros, in at most 16 * words + 1 bytes. Returns `hex`. */
char *words_to_hex_vartime(char *hex, const uint64_t *a, size_t words);

#endif
