/* The inner loops of wide.c with MULX, and two carry chains side by side: ADCX uses only the carry
 * flag and ADOX only the overflow flag. The assembler unrolls them; .Li and .Lj are its counters.
 */
#include "field/prime/wide.h"

/* clang-format off */

/* Adds rdx * a[first..words) to r[shift + first..shift + words), and carries into `high`. */
#define ROW(first, shift)                                                                          \
    "xor %k[high], %k[high]\n"                                                                     \
    ".set .Lj, " first "\n"                                                                        \
    ".rept %c[words] - .Lj\n"                                                                      \
    "    mulx 8 * .Lj(%[a]), %[low], %[next]\n"                                                    \
    "    adcx 8 * (" shift " + .Lj)(%[r]), %[low]\n"                                               \
    "    adox %[high], %[low]\n"                                                                   \
    "    mov %[low], 8 * (" shift " + .Lj)(%[r])\n"                                                \
    "    mov %[next], %[high]\n"                                                                   \
    "    .set .Lj, .Lj + 1\n"                                                                      \
    ".endr\n"                                                                                      \
    "mov $0, %k[low]\n"                                                                            \
    "adcx %[low], %[high]\n"                                                                       \
    "adox %[low], %[high]\n"

/* r = the sum of a[i] a[j] for i < j. */
#define TRIANGLE                                                                                   \
    ".set .Li, 0\n"                                                                                \
    ".rept %c[words] - 1\n"                                                                        \
    "    mov 8 * .Li(%[a]), %%rdx\n"                                                               \
         ROW(".Li + 1", ".Li")                                                                     \
    "    mov %[high], 8 * (%c[words] + .Li)(%[r])\n"                                               \
    "    .set .Li, .Li + 1\n"                                                                      \
    ".endr\n"

/* One word of r = 2r + addend: one chain doubles and the other adds. */
#define DOUBLE_AND_ADD(offset, addend)                                                             \
    "    mov " offset "(%[r]), %[next]\n"                                                          \
    "    adcx %[next], %[next]\n"                                                                  \
    "    adox " addend ", %[next]\n"                                                               \
    "    mov %[next], " offset "(%[r])\n"

/* r = 2r + the squares a[i]^2. */
#define DIAGONAL                                                                                   \
    "xor %k[low], %k[low]\n"                                                                       \
    ".set .Li, 0\n"                                                                                \
    ".rept %c[words]\n"                                                                            \
    "    mov 8 * .Li(%[a]), %%rdx\n"                                                               \
    "    mulx %%rdx, %[low], %[high]\n"                                                            \
         DOUBLE_AND_ADD("16 * .Li", "%[low]")                                                      \
         DOUBLE_AND_ADD("16 * .Li + 8", "%[high]")                                                 \
    "    .set .Li, .Li + 1\n"                                                                      \
    ".endr\n"

/* Secrets come in through memory, where MemorySanitizer does not report them as operands. */
#define RUN(code, count, ...)                                                                      \
    __asm__ volatile(code                                                                          \
                     : [low] "=&r"(low), [high] "=&r"(high), [next] "=&r"(next)                    \
                     : [r] "r"(r), [a] "r"(a), __VA_ARGS__ [words] "i"(count)                      \
                     : "rdx", "cc", "memory")

static uint64_t add_product(uint64_t *r, const uint64_t *a, uint64_t factor, size_t words)
{
    uint64_t low, high, next;

    if (words == 16)
        RUN("mov %[factor], %%rdx\n" ROW("0", "0"), 16, [factor] "m"(factor),);
    else
        RUN("mov %[factor], %%rdx\n" ROW("0", "0"), 32, [factor] "m"(factor),);
    return high;
}

static void square(uint64_t *r, const uint64_t *a, size_t words)
{
    uint64_t low, high, next;

    if (words == 16)
        RUN(TRIANGLE DIAGONAL, 16,);
    else
        RUN(TRIANGLE DIAGONAL, 32,);
}

/* clang-format on */

const struct wide_kernel wide_kernel_x86_64 = {add_product, square};
