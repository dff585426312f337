/* Initialisers of a `struct curve` that read as the standards print their numbers. */
#ifndef CURVE_LITERAL_H
#define CURVE_LITERAL_H

#include "curve/curve.h"

#define PRIME_FIELD(...) .family = FAMILY_PRIME, .p = NUMBER(__VA_ARGS__), .degree = 1
#define EXTENSION_FIELD(P, M, OMEGA)                                                               \
    .family = FAMILY_OEF, .p = NUMBER(P), .degree = (M), .omega = (OMEGA)
#define BINARY_FIELD(M, ...)                                                                       \
    .family = FAMILY_BINARY, .p = NUMBER(2), .degree = (M), .poly = {M, __VA_ARGS__}

/* A `struct number` from its 64-bit words, the most significant first. */
/* clang-format off */
#define NUMBER(...)                                                                                \
    {{TENTH(__VA_ARGS__, REVERSE_9, REVERSE_8, REVERSE_7, REVERSE_6, REVERSE_5, REVERSE_4,         \
            REVERSE_3, REVERSE_2, REVERSE_1, )(__VA_ARGS__)}}
/* clang-format on */

#define TENTH(a, b, c, d, e, f, g, h, i, tenth, ...) tenth
#define REVERSE_1(top) top
#define REVERSE_2(top, ...) REVERSE_1(__VA_ARGS__), top
#define REVERSE_3(top, ...) REVERSE_2(__VA_ARGS__), top
#define REVERSE_4(top, ...) REVERSE_3(__VA_ARGS__), top
#define REVERSE_5(top, ...) REVERSE_4(__VA_ARGS__), top
#define REVERSE_6(top, ...) REVERSE_5(__VA_ARGS__), top
#define REVERSE_7(top, ...) REVERSE_6(__VA_ARGS__), top
#define REVERSE_8(top, ...) REVERSE_7(__VA_ARGS__), top
#define REVERSE_9(top, ...) REVERSE_8(__VA_ARGS__), top

#endif
