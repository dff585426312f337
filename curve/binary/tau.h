/* Regular tau-adic recoding for Koblitz curves, whose a is 0 or 1 and whose b is 1. There the map
 * tau(x, y) = (x^2, y^2) meets tau^2 = mu tau - 2, with mu = 1 if a = 1 and -1 otherwise. */
#ifndef CURVE_BINARY_TAU_H
#define CURVE_BINARY_TAU_H

#include "field/number.h"

#define TAU_DEGREE_MIN 60
#define TAU_EXCESS_MIN 7 /* digits beyond the degree that every scalar fits in */
#define TAU_EXCESS_MAX 32

/* A small element of Z[tau]. */
struct tau_integer {
    int64_t one, tau;
};

struct tau_recoder {
    unsigned degree, length;
    int mu;
    struct number order;
    struct tau_integer excess;    /* the sum of tau^i for i < length - degree */
    struct tau_integer conjugate; /* (mu - tau)^60 */
};

/* `length` exceeds the field's degree by TAU_EXCESS_MIN to TAU_EXCESS_MAX. */
void tau_recoder_init(struct tau_recoder *recoder, unsigned degree, unsigned length, bool a,
                      const struct number *order);

/* Writes `length` digits of 0 or 1, for k below the order. On points of that order, k is the sum
 * of (2 digit[i] - 1) tau^i: no term is zero, so every scalar takes the same additions. */
void tau_recode(uint8_t *digit, const struct number *k, const struct tau_recoder *recoder);

#endif
