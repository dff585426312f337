/* The chains of chains_portable.h, which has their contracts, with MULX and ADX.
 *
 * Each chain is one asm statement, since flags do not survive between two. It holds t in registers
 * and reads its other operand from memory: 13 registers at nine words. A memory operand could take
 * two more, so the statements clobber memory instead. */
#ifndef FIELD_PRIME_CHAINS_X86_64_H
#define FIELD_PRIME_CHAINS_X86_64_H

#include "field/number.h"

/* clang-format off */

/* LATER_n(F) applies F to the indices of an n-word chain after the first. */
#define LATER_1(F)
#define LATER_2(F) F(1)
#define LATER_3(F) LATER_2(F) F(2)
#define LATER_4(F) LATER_3(F) F(3)
#define LATER_5(F) LATER_4(F) F(4)
#define LATER_6(F) LATER_5(F) F(5)
#define LATER_7(F) LATER_6(F) F(6)
#define LATER_8(F) LATER_7(F) F(7)
#define LATER_9(F) LATER_8(F) F(8)

/* Picks the statement for `words`, a constant. */
#define FOR_WORD_COUNT(CHAIN)                                                                      \
    switch (words) {                                                                               \
    case 1: CHAIN(1); break;  case 2: CHAIN(2); break;  case 3: CHAIN(3); break;                   \
    case 4: CHAIN(4); break;  case 5: CHAIN(5); break;  case 6: CHAIN(6); break;                   \
    case 7: CHAIN(7); break;  case 8: CHAIN(8); break;  default: CHAIN(9); break;                  \
    }

#define REGISTER(i) , [t##i] "+&r"(t[i])
#define T_OPERANDS(n) [t0] "+&r"(t[0]) LATER_##n(REGISTER)
#define A_OPERAND [a] "r"(a)
#define FROM_A(instruction, i) instruction " 8*" #i "(%[a]), %[t" #i "]\n\t"

#define ADC(i) FROM_A("adc", i)
#define ADD_CHAIN(n)                                                                               \
    __asm__(FROM_A("add", 0) LATER_##n(ADC) : T_OPERANDS(n), "=@ccc"(carry) : A_OPERAND : "memory")

#define SBB(i) FROM_A("sbb", i)
#define SUB_CHAIN(n)                                                                               \
    __asm__(FROM_A("sub", 0) LATER_##n(SBB) : T_OPERANDS(n), "=@ccc"(borrow) : A_OPERAND : "memory")

#define CMOVZ(i) FROM_A("cmovz", i)
#define RESTORE_CHAIN(n)                                                                           \
    __asm__("test %[keep], %[keep]\n\t" CMOVZ(0) LATER_##n(CMOVZ)                                  \
            : T_OPERANDS(n) : A_OPERAND, [keep] "r"(keep) : "cc", "memory")

/* Low halves ride the carry flag and high halves the overflow flag. */
#define ADD_LOW(i) "mulx 8*" #i "(%[a]), %[low], %[high]\n\t" "adcx %[low], %[t" #i "]\n\t"
#define ADD_HIGH_AND_LOW(i) "adox %[high], %[t" #i "]\n\t" ADD_LOW(i)
#define PRODUCT_CHAIN(n)                                                                           \
    __asm__("xor %k[low], %k[low]\n\t"                                                             \
            ADD_LOW(0) LATER_##n(ADD_HIGH_AND_LOW)                                                 \
            "mov $0, %k[low]\n\t"                                                                  \
            "adox %[low], %[high]\n\t"                                                             \
            "adcx %[low], %[high]"                                                                 \
            : T_OPERANDS(n), [low] "=&r"(low), [high] "=&r"(high)                                  \
            : A_OPERAND, "d"(factor) : "cc", "memory")

/* Here t stays in memory. The doubling rides the carry flag and the squares the overflow flag. */
#define DOUBLE_AND_ADD(half, offset)                                                               \
    "mov " offset "(%[t]), %%rdx\n\t" "adcx %%rdx, %%rdx\n\t"                                      \
    "adox %[" half "], %%rdx\n\t"     "mov %%rdx, " offset "(%[t])\n\t"
#define ADD_SQUARE(i)                                                                              \
    "mov 8*" #i "(%[a]), %%rdx\n\t" "mulx %%rdx, %[low], %[high]\n\t"                              \
    DOUBLE_AND_ADD("low", "16*" #i) DOUBLE_AND_ADD("high", "8+16*" #i)
#define SQUARES_CHAIN(n)                                                                           \
    __asm__ volatile("xor %k[low], %k[low]\n\t" ADD_SQUARE(0) LATER_##n(ADD_SQUARE)                \
            : [low] "=&r"(low), [high] "=&r"(high)                                                 \
            : [t] "r"(t), A_OPERAND : "rdx", "cc", "memory")

/* clang-format on */

ALWAYS_INLINE uint64_t chain_add(uint64_t *t, const uint64_t *a, size_t words)
{
    bool carry;

    FOR_WORD_COUNT(ADD_CHAIN)
    return carry;
}

ALWAYS_INLINE uint64_t chain_sub(uint64_t *t, const uint64_t *a, size_t words)
{
    bool borrow;

    FOR_WORD_COUNT(SUB_CHAIN)
    return borrow;
}

ALWAYS_INLINE uint64_t chain_add_product(uint64_t *t, const uint64_t *a, uint64_t factor,
                                         size_t words)
{
    uint64_t low, high;

    FOR_WORD_COUNT(PRODUCT_CHAIN)
    return high;
}

ALWAYS_INLINE void chain_restore_unless(uint64_t *t, const uint64_t *a, uint64_t keep, size_t words)
{
    FOR_WORD_COUNT(RESTORE_CHAIN)
}

ALWAYS_INLINE void chain_double_add_squares(uint64_t *t, const uint64_t *a, size_t words)
{
    uint64_t low, high;

    FOR_WORD_COUNT(SQUARES_CHAIN)
}

#endif
