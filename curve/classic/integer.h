/* The papers' multi-precision arithmetic, on integers of up to 2,048 bits in 64-bit words.
 *
 * Everything under curve/classic follows a paper, with the corrections in docs/papers.md, and leaks
 * its operands through timing. Unless a function says otherwise, operands and results are below
 * the modulus and have its number of words, and a result may overwrite an operand. */
#ifndef CURVE_CLASSIC_INTEGER_H
#define CURVE_CLASSIC_INTEGER_H

#include "field/number.h"

#define INTEGER_WORDS 32

/* With a word to spare, for a carry. */
typedef uint64_t integer[INTEGER_WORDS + 1];

struct divisor {
    integer value; /* zero above `words` */
    size_t words;
    unsigned bits;
};

/* False for 0 and 1. `words` is at most INTEGER_WORDS, and may count leading zeros. */
bool divisor_init_vartime(struct divisor *m, const uint64_t *value, size_t words);

/* The length without leading zero words. */
size_t integer_words_vartime(const uint64_t *a, size_t words);

/* Negative, zero or positive, like a - b. */
int integer_compare_vartime(const uint64_t *a, const uint64_t *b, size_t words);
bool integer_is_word_vartime(const uint64_t *a, uint64_t word, size_t words);

/* r = |a - b|. Returns whether a < b. */
bool integer_distance_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words);

/* r = a << shift, for a shift below 64. Returns the bits shifted out. */
uint64_t integer_shift_left_vartime(uint64_t *r, const uint64_t *a, unsigned shift, size_t words);

/* Kuliyev 5.3. Halving needs an odd modulus. */
void modular_add_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b,
                         const struct divisor *m);
void modular_sub_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b,
                         const struct divisor *m);
void modular_halve_vartime(uint64_t *r, const uint64_t *a, const struct divisor *m);

/* Kuliyev 5.4.2: pencil-and-paper division. x has from m->words to 2 * INTEGER_WORDS + 1 words.
 * The quotient, unless NULL, gets x_words - m->words + 1. */
void classical_divide_vartime(uint64_t *quotient, uint64_t *remainder, const uint64_t *x,
                              size_t x_words, const struct divisor *m);

/* Fernandes: r = ab, in 2 * words words that overlap neither operand. */
void karatsuba_ofman_vartime(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words);

/* Kuliyev 5.6.4: the non-adjacent form, lowest digit first, in at most 64 * words + 1 digits of
 * -1, 0 and 1. Returns their number. */
size_t canonical_recode_vartime(int8_t *digits, const uint64_t *e, size_t words);

/* The value of `count` signed digits. */
int signed_digits_value_vartime(const int8_t *digits, size_t count);

#endif
