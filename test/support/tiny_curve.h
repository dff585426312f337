/* Curves so small that their arithmetic is table look-ups: a model that shares no code or formula
 * with the engines. Elements are their canonical numbers. */
#ifndef TEST_SUPPORT_TINY_CURVE_H
#define TEST_SUPPORT_TINY_CURVE_H

#include <stdbool.h>
#include <stdint.h>

#define TINY_FIELD_MAX 625

/* GF(p)[X] modulo X^m - tail. */
struct tiny_field {
    unsigned p, m, q;
    uint16_t sum[TINY_FIELD_MAX][TINY_FIELD_MAX], product[TINY_FIELD_MAX][TINY_FIELD_MAX];
    uint16_t negative[TINY_FIELD_MAX], inverse[TINY_FIELD_MAX];
};

struct tiny_curve {
    const struct tiny_field *field;
    unsigned a, b;
};

struct tiny_point {
    bool is_finite;
    unsigned x, y;
};

void tiny_field_init(struct tiny_field *field, unsigned p, unsigned m, unsigned tail);

bool tiny_is_singular(const struct tiny_curve *curve);
bool tiny_is_on_curve(const struct tiny_curve *curve, unsigned x, unsigned y);
unsigned tiny_compression_bit(const struct tiny_curve *curve, struct tiny_point point);

/* Writes the finite points, at most 2q, and returns how many there are. */
unsigned tiny_points(const struct tiny_curve *curve, struct tiny_point *points);

struct tiny_point tiny_add(const struct tiny_curve *curve, struct tiny_point s,
                           struct tiny_point t);
struct tiny_point tiny_multiply(const struct tiny_curve *curve, unsigned k,
                                struct tiny_point point);

#endif
