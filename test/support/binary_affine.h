/* The textbook group law of binary curves, as a reference for the engines. */
#ifndef TEST_SUPPORT_BINARY_AFFINE_H
#define TEST_SUPPORT_BINARY_AFFINE_H

#include "curve/engine.h"
#include "test/support/support.h"

struct affine {
    struct point point;
    bool is_identity;
};

struct affine affine_add(const struct group *group, struct affine p, struct affine q);
struct affine affine_mul(const struct group *group, const struct number *k, const struct point *p);

/* A group on the backend under test, which the caller frees. */
struct group *tested_group(const struct curve *curve);

/* The table of a group, built now. */
const void *built_table(struct group *group);

/* That the engine finds `expected` for kG with the table and without, and as a variable base. */
void assert_multiple_of_generator(struct group *group, const struct number *k,
                                  const struct point *expected);

/* That verification accepts the x of `sum`, which is uG + vQ, and not the next one. */
void assert_double_multiple(struct group *group, const struct number *u, const struct number *v,
                            const struct point *q, const struct affine *sum);

#endif
