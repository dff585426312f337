/* The step of ladder_step.inc, which has its contracts, as three products of four lanes. */

struct ladder {
    lanes points;    /* the product (x2, z2, x3, z3) */
    lanes constants; /* the operand (0, A24, 1, u) */
};

static void ladder_start(struct ladder *ladder, const fe *u)
{
    fe a24;

    fe_from_number(&a24, &(struct number){{A24}});
    lanes_import(&ladder->points, &fe_one, &fe_zero, u, &fe_one);
    lanes_import(&ladder->constants, &fe_zero, &a24, &fe_one, u);
}

/* A and B are x + z and x - z of the first point, C and D of the second, and P and Q of the one
 * to be doubled.
 *
 *   first    P P       Q Q                 D A           C B
 *   sums     QQ        E = PP - QQ         S = DA + CB   T = DA - CB
 *   second   QQ 0      E A24               S S           T T
 *   third    PP QQ     (QQ + E A24) E      SS 1          TT u */
ALWAYS_INLINE void ladder_step(struct ladder *ladder, uint64_t second)
{
    const vector to_second = broadcast(second) & (vector){2, 2, 0, 0};
    lanes sums, left, right, first;

    lanes_butterfly(&sums, &ladder->points, SET(1, 0, 1, 0), SET(0, 1, 0, 1));
    lanes_permute(&left, &sums, (vector){0, 1, 3, 2} + to_second);
    lanes_permute(&right, &sums, (vector){0, 1, 0, 1} + to_second);
    lanes_mul(&first, &left, &right);

    lanes_butterfly(&sums, &first, SET(0, 0, 1, 0), SET(0, 1, 0, 1));
    lanes_blend(&right, &sums, &ladder->constants, SET(1, 1, 0, 0));
    lanes_mul(&left, &sums, &right);

    lanes_accumulate(&left, &first, SET(1, 1, 0, 0), 0);
    lanes_reduce(&left);
    lanes_blend(&right, &sums, &ladder->constants, SET(0, 0, 1, 1));
    lanes_mul(&ladder->points, &left, &right);
}

static void ladder_finish(fe *x, fe *z, struct ladder *ladder)
{
    lanes_reduce(&ladder->points);
    lane_export(x, &ladder->points, 0);
    lane_export(z, &ladder->points, 1);
}
