#include "tool/papers/integer_trials.h"

#include <openssl/rand.h>

#define INPUTS 256

static struct {
    struct montgomery_divisor m;
    struct barrett barrett;
    size_t words;
    integer residues[INPUTS];
    uint64_t long_numbers[INPUTS][2 * INTEGER_WORDS];
    struct digit_powers powers;
    uint64_t result[2 * INTEGER_WORDS];
} inputs;

static bool draw_words(uint64_t *r, size_t words)
{
    return RAND_bytes((uint8_t *)r, (int)(words * sizeof *r)) == 1;
}

bool draw_integers_modulo(const uint64_t *modulus, size_t words)
{
    if (!montgomery_init_vartime(&inputs.m, modulus, words))
        return false;
    inputs.words = words = inputs.m.divisor.words;
    barrett_init_vartime(&inputs.barrett, &inputs.m.divisor);
    for (size_t i = 0; i < INPUTS;) {
        uint64_t *x = inputs.long_numbers[i];

        if (!draw_words(x, 2 * words - 1))
            return false;
        x[2 * words - 1] = 0;
        classical_divide_vartime(NULL, inputs.residues[i], x, 2 * words, &inputs.m.divisor);
        i += almost_invert_integer_vartime(inputs.result, inputs.residues[i], &inputs.m);
    }
    return true;
}

bool draw_integers(unsigned bits)
{
    size_t words = (bits + 63) / 64;
    integer modulus;

    if (!draw_words(modulus, words))
        return false;
    modulus[words - 1] = (modulus[words - 1] | UINT64_C(1) << 63) >> (64 * words - bits);
    modulus[0] |= 1;
    return draw_integers_modulo(modulus, words);
}

static const uint64_t *residue(size_t turn)
{
    return inputs.residues[turn % INPUTS];
}

static const uint64_t *long_number(size_t turn)
{
    return inputs.long_numbers[turn % INPUTS];
}

/* Defines an operation that cannot fail, from a call that may use `t` and `turn`. */
#define OPERATION(name, call)                                                                      \
    bool name(void *trial, size_t turn)                                                            \
    {                                                                                              \
        const struct integer_trial *t = trial;                                                     \
        (void)t;                                                                                   \
        call;                                                                                      \
        return true;                                                                               \
    }

/* clang-format off */
OPERATION(schoolbook_product,
          words_mul(inputs.result, residue(turn), inputs.words, residue(turn + 1), inputs.words))
OPERATION(karatsuba_product,
          karatsuba_ofman_vartime(inputs.result, residue(turn), residue(turn + 1), inputs.words))
OPERATION(classical_reduction,
          classical_divide_vartime(NULL, inputs.result, long_number(turn), t->words,
                                   &inputs.m.divisor))
OPERATION(barrett_reduction,
          barrett_reduce_vartime(inputs.result, long_number(turn), &inputs.barrett,
                                 &inputs.m.divisor))
OPERATION(montgomery_reduction,
          montgomery_reduce_vartime(inputs.result, long_number(turn), t->words, &inputs.m))
OPERATION(montgomery_product,
          cios_vartime(inputs.result, residue(turn), residue(turn + 1), &inputs.m))
OPERATION(binary_power,
          montgomery_power_vartime(inputs.result, residue(0), residue(turn), inputs.words,
                                   &inputs.m))
OPERATION(m_ary_precomputation,
          m_ary_precompute_vartime(&inputs.powers, residue(turn), t->digit_bits, &inputs.m))
OPERATION(m_ary_power,
          m_ary_power_vartime(inputs.result, &inputs.powers, residue(turn), inputs.words,
                              &inputs.m))
OPERATION(recoded_power,
          recoded_power_vartime(inputs.result, &inputs.powers, residue(turn), inputs.words,
                                &inputs.m))
/* clang-format on */

bool classical_product(void *trial, size_t turn)
{
    schoolbook_product(trial, turn);
    classical_divide_vartime(NULL, inputs.result, inputs.result, 2 * inputs.words,
                             &inputs.m.divisor);
    return true;
}

bool modular_inverse(void *trial, size_t turn)
{
    const struct integer_trial *t = trial;

    return t->invert(inputs.result, residue(turn), &inputs.m);
}

bool recoded_precomputation(void *trial, size_t turn)
{
    const struct integer_trial *t = trial;

    return recoded_precompute_vartime(&inputs.powers, residue(turn), t->digit_bits, &inputs.m);
}
