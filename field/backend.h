/* The instruction sets that engines are compiled for. */
#ifndef FIELD_BACKEND_H
#define FIELD_BACKEND_H

#include <stdbool.h>

enum backend {
    BACKEND_PORTABLE,
    BACKEND_X86_64,  /* PCLMULQDQ, AVX2, BMI2, ADX */
    BACKEND_AVX512,  /* those, and AVX-512 F, VL, BW, DQ, IFMA, VPCLMULQDQ */
    BACKEND_ARM64,   /* PMULL */
    BACKEND_CLASSIC, /* the papers' own methods, which leak timing */
    BACKEND_COUNT
};

/* The name that the `backend` setting and `trace` use. */
const char *backend_name(enum backend backend);

/* The backend that a ceiling such as "avx512" or "auto" gives on this CPU. False if unknown. */
bool backend_from_name(enum backend *backend, const char *ceiling);

/* The fastest constant-time backend of this CPU. */
enum backend backend_best(void);

/* The next backend down, whose instructions are a subset. Portable is the floor. */
enum backend backend_below(enum backend backend);

/* Whether `lower` is `backend`, or any number of steps below it. */
bool backend_includes(enum backend backend, enum backend lower);

/* In cpu.c, alone, so that a test can link its own answers. */
bool cpu_supports(enum backend backend);
bool cpu_has_pclmul(void);

/* Whether IFMA is as quick on eight lanes as on four. In cpu_width.c, alone, for the same reason.
 */
bool cpu_has_wide_multiplier(void);

#endif
