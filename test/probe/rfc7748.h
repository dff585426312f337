/* A window on the fields of RFC 7748, which are inlined into their engines. rfc7748.c is compiled
 * for each field and backend. */
#ifndef TEST_PROBE_RFC7748_H
#define TEST_PROBE_RFC7748_H

#include "field/backend.h"
#include "field/number.h"

#define PROBE_SMALL 0xfffff

/* Of the inputs a, b, c and d, each below 2^bits. Sums are as long as the bounds allow. */
struct field_results {
    struct number sum, difference; /* a + b + c + d, a - b - c - d */
    struct number product;         /* sum difference */
    struct number squares[2];      /* of the sum and the difference */
    struct number plain_product;   /* ab */
    struct number scaled;          /* PROBE_SMALL difference + b */
    struct number inverse;         /* of the difference */
    struct number roots[2];        /* of a / b and c / d */
    bool has_roots;

    /* Those of lanes.inc, with x = the lane's input and y = the next one's. */
    struct number lanes[4];
    bool has_lanes;
};

struct field_probe {
    const struct number *p;
    enum backend backend;
    void (*evaluate)(struct field_results *r, const struct number inputs[4], bool with_powers);
};

#endif
