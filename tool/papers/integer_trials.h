/* Multi-precision operations, as contenders, with random inputs. */
#ifndef TOOL_PAPERS_INTEGER_TRIALS_H
#define TOOL_PAPERS_INTEGER_TRIALS_H

#include "tool/papers/rivals/rivals.h"
#include "tool/timing.h"

/* Draws the inputs of all the operations below: an odd modulus of that many bits, or the one given,
 * and invertible residues, which are the exponents too. False on failure. */
bool draw_integers(unsigned bits);
bool draw_integers_modulo(const uint64_t *modulus, size_t words);

struct integer_trial {
    size_t words;        /* of the number to reduce */
    unsigned digit_bits; /* of an m-ary method */
    integer_inversion *invert;
};

/* A contender that lasts until the end of the block. */
#define ON_INTEGERS(operation, ...)                                                                \
    ((struct contender){.run = (operation), .context = &(struct integer_trial){__VA_ARGS__}})

typedef bool integer_operation(void *trial, size_t turn);

integer_operation schoolbook_product, karatsuba_product, classical_reduction, barrett_reduction,
    montgomery_reduction, classical_product, montgomery_product, modular_inverse, binary_power,
    m_ary_precomputation, recoded_precomputation;

/* These use the table that recoded_precomputation() made last. */
integer_operation m_ary_power, recoded_power;

#endif
