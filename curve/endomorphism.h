/* A cheap map that multiplies every point of the subgroup by an eigenvalue L. A scalar splits into
 * short parts with k = k0 + k1 L + k2 L^2 + ... mod n, which then share their doublings. */
#ifndef CURVE_ENDOMORPHISM_H
#define CURVE_ENDOMORPHISM_H

#include "field/number.h"

#define PARTS_MAX 6
#define PART_WORDS 3
#define ROUNDING_WORDS 5

/* Numbers are hex, with a minus sign where the basis needs one. test/unit/digits.c proves the
 * bound on the parts from them. */
struct endomorphism {
    const char *beta; /* (x, y) goes to (beta x, y); if NULL, the map is Frobenius's */
    const char *eigenvalue;
    unsigned parts, part_bits; /* every part's magnitude is below 2^part_bits */

    /* Short rows that are splittings of 0, and the first row of the inverse, times 2^320. */
    const char *basis[PARTS_MAX][PARTS_MAX];
    const char *rounding[PARTS_MAX];
};

extern const struct endomorphism secp256k1_glv;
extern const struct endomorphism oef31m7_frobenius;
extern const struct endomorphism gls254_psi;

/* The same numbers, ready for use. The basis is in two's complement. */
struct splitter {
    unsigned parts;
    uint64_t basis[PARTS_MAX][PARTS_MAX][PART_WORDS];
    uint64_t rounding[PARTS_MAX][ROUNDING_WORDS];
};

struct part {
    struct number magnitude;
    uint64_t negative; /* a mask */
};

/* Without an endomorphism, a scalar is its own only part. */
void splitter_init(struct splitter *splitter, const struct endomorphism *endomorphism);

/* With an endomorphism, k is below 2^256. */
void split_scalar(struct part *parts, const struct number *k, const struct splitter *splitter);

#endif
