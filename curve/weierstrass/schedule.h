/* The complete projective formulas of Renes, Costello and Batina (2016), laid out in eight lanes.
 *
 * For P1 + P2, write xx = X1 X2, xy = X1 Y2 + X2 Y1, and so on. Then, with
 *
 *     e = a xz + 3b zz     u = yy - e     c = a xx + 3b xz - a^2 zz
 *                          v = yy + e     d = 3 xx + a zz
 *
 * the sum is (xy u - yz c : uv + dc : yz v + xy d). A point carries W = 3bZ along, so that a
 * doubling needs no product by b. Each row below is a vector; "*" marks a multiplication.
 *
 *   lane           0       1       2       3       4       5       6       7
 *   a sum          X       Y       Z       W       W+2aX   X+Z
 *
 *   Doubling, for a small integer a
 *   * squares      XX      YY      ZZ      XY      YZ      YW      XW      e
 *     factors      xy      yz      u       v       c       d       4YY     2YW
 *   * halves       xy u    yz c    uv      dc      Z'      W'
 *
 *   Addition, for any a
 *   * cross        xx      yy      zz      X1Y2    Y1X2    Y1Z2    Z1Y2    (X1+Z1)(X2+Z2)
 *     unscaled     xz      zz      xz      xx      zz      zz      xy      yz
 *   * scaled by    a       3b      3b      a       a^2     a       3b      3b
 *     factors      xy      yz      u       v       c       d       3b xy   3b yz
 *   * halves       xy u    yz c    uv      dc      yz v    xy d    3b yz v 3b xy d
 *
 * The formulas fail only if P1 - P2 has order 2, which no pair in the subgroup has. */
#ifndef CURVE_WEIERSTRASS_SCHEDULE_H
#define CURVE_WEIERSTRASS_SCHEDULE_H

#include "curve/weierstrass/weierstrass.h"

#define SCHEDULE_LANES 8
#define SCHEDULE_TERMS 4

/* The rows that are sums of products. */
enum step {
    DOUBLING_FACTORS,
    DOUBLING_SUM,
    ADDITION_UNSCALED,
    ADDITION_FACTORS,
    ADDITION_SUM,
    STEP_COUNT
};

/* A lane is the sum of its terms. Lanes 8 to 15 are those of a second vector. */
struct schedule_term {
    int factor, lane;
};

/* The formulas run on the isomorphic curve (x, y) -> (w^2 x, w^3 y), which has the coefficients
 * w^4 a and w^6 b. w makes the first a small integer if it can. If not, doublings are additions. */
struct schedule {
    bool has_small_a;
    union element w, w2, w3;
    union element scale[SCHEDULE_LANES];
    struct schedule_term step[STEP_COUNT][SCHEDULE_LANES][SCHEDULE_TERMS];
};

void schedule_init_vartime(struct schedule *schedule, const struct weierstrass *curve);

#endif
