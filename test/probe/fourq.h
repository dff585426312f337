/* A window on FourQ's field, which is inlined into its engines. fourq.c is compiled for each
 * backend. */
#ifndef TEST_PROBE_FOURQ_H
#define TEST_PROBE_FOURQ_H

#include "field/backend.h"
#include "field/number.h"

/* Of the inputs a and b, whose coefficients go up to p. */
struct fourq_results {
    struct number sum, difference, product, square, inverse; /* the last two of a */
    struct number root;                                      /* of a / b */
    bool has_root;

    /* Those of lanes.inc, with x = a and y = b in each. */
    struct number lanes[4];
    bool has_lanes;
};

struct fourq_probe {
    enum backend backend;
    void (*evaluate)(struct fourq_results *r, const struct number inputs[2], bool with_powers);
};

#endif
