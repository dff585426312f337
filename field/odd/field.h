/* A prime field or an extension field behind one interface, for all that runs only a few times in
 * an operation: conversions, checks, inversions and square roots. Results may overwrite operands.
 */
#ifndef FIELD_ODD_FIELD_H
#define FIELD_ODD_FIELD_H

#include "field/oef/field.h"
#include "field/prime/modulus.h"

struct odd_field {
    bool is_extension;
    unsigned words;        /* that an element uses */
    struct number largest; /* q - 1 */
    union {
        struct modulus prime;
        struct oef_field extension;
    };
};

/* In the Montgomery form of its field, and unique. */
union element {
    struct number residue;
    uint64_t word[OEF_DEGREE_MAX];
};

/* False if p is even or 1. */
bool odd_field_init_prime(struct odd_field *f, const struct number *p, enum backend backend);
void odd_field_init_extension(struct odd_field *f, uint64_t p, unsigned degree, uint64_t omega);

/* The number is public, and at most q - 1. */
void element_from_number(union element *r, const struct number *a, const struct odd_field *f);
void element_to_number(struct number *r, const union element *a, const struct odd_field *f);

/* r = 1 + ... + 1, or its negative. */
void element_from_small(union element *r, int value, const struct odd_field *f);

/* Masks. */
uint64_t element_is_zero(const union element *a, const struct odd_field *f);
uint64_t element_is_equal(const union element *a, const union element *b,
                          const struct odd_field *f);

void element_add(union element *r, const union element *a, const union element *b,
                 const struct odd_field *f);
void element_sub(union element *r, const union element *a, const union element *b,
                 const struct odd_field *f);
void element_negate(union element *r, const union element *a, const struct odd_field *f);
void element_halve(union element *r, const union element *a, const struct odd_field *f);
void element_mul(union element *r, const union element *a, const union element *b,
                 const struct odd_field *f);
void element_sqr(union element *r, const union element *a, const struct odd_field *f);

/* 0 gives 0. */
void element_invert(union element *r, const union element *a, const struct odd_field *f);
void element_invert_vartime(union element *r, const union element *a, const struct odd_field *f);

/* The parity of the residue, or of the lowest coefficient that is not 0. */
unsigned element_sign_vartime(const union element *a, const struct odd_field *f);

/* r = a^floor((q - 1) / 2^shift). */
void element_pow_vartime(union element *r, const union element *a, unsigned shift,
                         const struct odd_field *f);

/* 0 is a square. Both end in bounded time even if the field is not one. */
bool element_is_square_vartime(const union element *a, const struct odd_field *f);
bool element_sqrt_vartime(union element *r, const union element *a, const struct odd_field *f);

#endif
