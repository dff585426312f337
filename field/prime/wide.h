/* Constant-time exponentiation modulo a number of exactly 1,024 or 2,048 bits: the MODP groups.
 * Inside, products are Montgomery's, with R = 2^(64 * words). */
#ifndef FIELD_PRIME_WIDE_H
#define FIELD_PRIME_WIDE_H

#include "field/backend.h"
#include "field/number.h"

#define WIDE_WORDS 32

/* The inner loops for one instruction set. `words` is 16 or 32, and no operands overlap. */
struct wide_kernel {
    /* r += a * factor. Returns the word carried out. */
    uint64_t (*add_product)(uint64_t *r, const uint64_t *a, uint64_t factor, size_t words);
    /* r = a^2, in 2 * words words that are zero on entry. */
    void (*square)(uint64_t *r, const uint64_t *a, size_t words);
};

extern const struct wide_kernel wide_kernel_portable, wide_kernel_x86_64;

struct wide_modulus {
    uint64_t value[WIDE_WORDS];
    uint64_t one[WIDE_WORDS];       /* R mod value */
    uint64_t r_squared[WIDE_WORDS]; /* R^2 mod value */
    uint64_t negated_inverse;       /* -1 / value mod 2^64 */
    size_t words;
    const struct wide_kernel *kernel;
};

/* `value` has WIDE_WORDS words. False if it is even or has another length than the two above. */
bool wide_modulus_init(struct wide_modulus *m, const uint64_t *value,
                       const struct wide_kernel *kernel);

/* r = base^exponent, as plain integers of m->words words. r may be the base. The caller wipes the
 * stack, to a depth of WIDE_STACK_BYTES. */
#define WIDE_STACK_BYTES 8192
void wide_pow(uint64_t *r, const uint64_t *base, const uint64_t *exponent, size_t exponent_words,
              const struct wide_modulus *m);

/* Whether a is a square other than 0, for a prime modulus. */
bool wide_is_square_vartime(const uint64_t *a, const struct wide_modulus *m);

#endif
