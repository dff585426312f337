/* Arithmetic modulo an odd number of up to 640 bits, given at run time: prime fields and scalars.
 *
 * Operands are below the modulus, and so are results, which may overwrite an operand. Words above
 * `words` are zero in both. Multiplication is Montgomery's, with R = 2^(64 * words): keep x as
 * xR ("Montgomery form") for a chain of products. Sums and inverses need no particular form. */
#ifndef FIELD_PRIME_MODULUS_H
#define FIELD_PRIME_MODULUS_H

#include "field/backend.h"
#include "field/number.h"

struct modulus;

/* The inner loops for one word count and instruction set. They touch only that many words. */
struct montgomery_kernel {
    void (*add)(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modulus *m);
    void (*sub)(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modulus *m);
    void (*mul)(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modulus *m);
    void (*sqr)(uint64_t *r, const uint64_t *a, const struct modulus *m);
};

/* Indexed by the word count, less one. */
extern const struct montgomery_kernel montgomery_kernels_portable[NUMBER_WORDS];
extern const struct montgomery_kernel montgomery_kernels_x86_64[NUMBER_WORDS];

struct modulus {
    struct number value;
    uint64_t negated_inverse; /* -1 / value mod 2^64 */
    unsigned bits, words;
    struct number one;       /* R mod value */
    struct number r_squared; /* R^2 mod value */
    struct montgomery_kernel kernel;
};

/* False if `value` is even or 1. */
bool modulus_init(struct modulus *m, const struct number *value, enum backend backend);

void mod_add(struct number *r, const struct number *a, const struct number *b,
             const struct modulus *m);
void mod_sub(struct number *r, const struct number *a, const struct number *b,
             const struct modulus *m);
void mod_halve(struct number *r, const struct number *a, const struct modulus *m);

/* r = ab / R. One of the operands may be anything below R. */
void mod_mul(struct number *r, const struct number *a, const struct number *b,
             const struct modulus *m);
void mod_sqr(struct number *r, const struct number *a, const struct modulus *m);

void mod_to_montgomery(struct number *r, const struct number *a, const struct modulus *m);
void mod_from_montgomery(struct number *r, const struct number *a, const struct modulus *m);

/* r = an integer of any length, reduced. It wipes its own variables. */
void mod_reduce(struct number *r, const uint64_t *a, size_t words, const struct modulus *m);

/* The same for a < R, by one product. */
static inline void mod_reduce_short(struct number *r, const struct number *a,
                                    const struct modulus *m)
{
    mod_mul(r, a, &m->one, m);
}

/* r = 1 / a as plain integers, or 0 for 0. The modulus is prime. */
void mod_invert(struct number *r, const struct number *a, const struct modulus *m);
void mod_invert_vartime(struct number *r, const struct number *a, const struct modulus *m);

#endif
