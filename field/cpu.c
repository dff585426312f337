/* What this CPU and its operating system let us run. */
#include "field/backend.h"

#if defined(EMULATE)
static enum backend highest(void)
{
    return BACKEND_AVX512;
}
#elif defined(__x86_64__)
#include <cpuid.h>
#include <stdatomic.h>

static bool has_all(unsigned features, unsigned wanted)
{
    return (features & wanted) == wanted;
}

static enum backend detect(void)
{
    enum { XCR0_AVX = 0x06, XCR0_AVX512 = 0xe6 }; /* the registers that the kernel saves */
    unsigned eax, ebx, ecx, edx, xcr0;

    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_PCLMUL | bit_AVX | bit_OSXSAVE))
        return BACKEND_PORTABLE;
    __asm__ volatile("xgetbv" : "=a"(xcr0), "=d"(edx) : "c"(0));
    if (!has_all(xcr0, XCR0_AVX) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2 | bit_ADX))
        return BACKEND_PORTABLE;
    if (!has_all(xcr0, XCR0_AVX512) || !has_all(ecx, bit_VPCLMULQDQ) ||
        !has_all(ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ | bit_AVX512IFMA))
        return BACKEND_X86_64;
    return BACKEND_AVX512;
}

/* CPUID traps in a virtual machine, at up to 70 us a call, so the answer is kept. */
static enum backend highest(void)
{
    static _Atomic enum backend known = BACKEND_COUNT;

    if (known == BACKEND_COUNT)
        known = detect();
    return known;
}
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

static enum backend highest(void)
{
    return getauxval(AT_HWCAP) & HWCAP_PMULL ? BACKEND_ARM64 : BACKEND_PORTABLE;
}
#else
static enum backend highest(void)
{
    return BACKEND_PORTABLE;
}
#endif

bool cpu_supports(enum backend backend)
{
    return backend == BACKEND_PORTABLE || backend == BACKEND_CLASSIC || backend == highest() ||
           backend == backend_below(highest());
}

bool cpu_has_pclmul(void)
{
#ifdef __x86_64__
    return cpu_supports(BACKEND_X86_64) || __builtin_cpu_supports("pclmul");
#else
    return false;
#endif
}
