#include "field/backend.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

/* Zen 5, AMD's family 0x1a, issues two IFMA instructions a cycle at any width. Zen 4 and Intel's
 * cores issue two of 256 bits or one of 512. Either answer gives the same results. */
bool cpu_has_wide_multiplier(void)
{
#ifdef __x86_64__
    static _Atomic unsigned family;
    unsigned eax, ebx, ecx, edx;

    if (family == 0 && __get_cpuid(1, &eax, &ebx, &ecx, &edx))
        family = (eax >> 8 & 0xf) + (eax >> 20 & 0xff);
    return family >= 0x1a;
#else
    return false;
#endif
}
