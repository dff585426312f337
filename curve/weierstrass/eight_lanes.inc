/* Point formulas for multiply.inc in eight lanes, in the notation of lanes_steps.inc: two
 * multiplications for a doubling and three for an addition. A sum carries W = 3bZ along, so that a
 * doubling, which is the addition of equal points, needs no product by b. "*" marks a
 * multiplication.
 *
 *   lane           0       1       2       3       4       5       6       7
 *   a sum          X       Y       Z       W       W+2aX   X+Z
 *   an addend      X       Y       Z       Y       X       Z       Y       X+Z
 *
 *   Doubling, for a small a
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
 * The includer brings a field in 8 lanes, and may define the PARTS of multiply.inc. */

enum {
    DOUBLING_FACTORS,
    DOUBLING_SUM,
    ADDITION_UNSCALED,
    ADDITION_FACTORS,
    ADDITION_SUM,
    STEP_COUNT
};
#define ADDEND_VECTORS 1

#include "curve/weierstrass/lanes_steps.inc"

enum { W = Z + 1, W_PLUS_2AX, X_PLUS_Z };
enum { XY, YZ, U, V, C, D, FOUR_YY, TWO_YW, B_XY = FOUR_YY, B_YZ }; /* factors */

static const struct addend_layout addend_layout[] = {{.x = 0x91, .y = 0x4a, .z = 0xa4}};

static void schedule_init(schedule r, int a)
{
    /* clang-format off */
    enum { XX, YY, ZZ, X_Y, Y_Z, YW, XW, E };                                 /* squares */
    enum { X1Y2 = 3, Y1X2, Y1Z2, Z1Y2, SUMS_XZ };                             /* cross */
    enum { A_XZ = LANES, B_ZZ, B_XZ, A_XX, AA_ZZ, A_ZZ, XY_BY_B, YZ_BY_B };   /* scaled */
    enum { XY_U, YZ_C, UV, DC, NEW_Z, NEW_W };                                /* doubling's halves */
    enum { YZ_V = 4, XY_D, B_YZ_V, B_XY_D };                                  /* addition's */

    const schedule steps = {
        [DOUBLING_FACTORS] = {
            {{2, X_Y}},
            {{2, Y_Z}},
            {{1, YY}, {-1, E}},
            {{1, YY}, {1, E}},
            {{a, XX}, {2, XW}, {-a * a, ZZ}},
            {{3, XX}, {a, ZZ}},
            {{4, YY}},
            {{2, YW}},
        },
        [DOUBLING_SUM] = {
            {{1, XY_U}, {-1, YZ_C}},
            {{1, UV}, {1, DC}},
            {{1, NEW_Z}},
            {{1, NEW_W}},
            {{2 * a, XY_U}, {-2 * a, YZ_C}, {1, NEW_W}},
            {{1, XY_U}, {-1, YZ_C}, {1, NEW_Z}},
        },
        [ADDITION_UNSCALED] = {
            {{1, SUMS_XZ}, {-1, XX}, {-1, ZZ}},
            {{1, ZZ}},
            {{1, SUMS_XZ}, {-1, XX}, {-1, ZZ}},
            {{1, XX}},
            {{1, ZZ}},
            {{1, ZZ}},
            {{1, X1Y2}, {1, Y1X2}},
            {{1, Y1Z2}, {1, Z1Y2}},
        },
        [ADDITION_FACTORS] = {
            {{1, X1Y2}, {1, Y1X2}},
            {{1, Y1Z2}, {1, Z1Y2}},
            {{1, YY}, {-1, A_XZ}, {-1, B_ZZ}},
            {{1, YY}, {1, A_XZ}, {1, B_ZZ}},
            {{1, A_XX}, {1, B_XZ}, {-1, AA_ZZ}},
            {{3, XX}, {1, A_ZZ}},
            {{1, XY_BY_B}},
            {{1, YZ_BY_B}},
        },
        [ADDITION_SUM] = {
            {{1, XY_U}, {-1, YZ_C}},
            {{1, UV}, {1, DC}},
            {{1, YZ_V}, {1, XY_D}},
            {{1, B_YZ_V}, {1, B_XY_D}},
            {{2 * a, XY_U}, {-2 * a, YZ_C}, {1, B_YZ_V}, {1, B_XY_D}},
            {{1, XY_U}, {-1, YZ_C}, {1, YZ_V}, {1, XY_D}},
        },
    };
    /* clang-format on */

    memcpy(r, steps, sizeof steps);
}

static void constants_init(struct state *s)
{
    const struct isomorphism *m = &s->map;
    const union element *scale[LANES] = {&m->a,  &m->b3, &m->b3, &m->a,
                                         &m->aa, &m->a,  &m->b3, &m->b3};

    for (size_t lane = 0; lane < LANES; lane++)
        lane_import(&s->constants, lane, scale[lane], &s->field, &s->curve.field);
}

NEVER_INLINE void add(struct sum *p, const struct addend *q, const struct state *s)
{
    lanes cross, t;

    permute(&t, &p->v, NULL, ORDER(X, Y, Z, X, Y, Y, Z, X_PLUS_Z));
    multiply(&cross, &t, q->v, s);
    combine(&t, &cross, NULL, ADDITION_UNSCALED, 3, s);
    multiply(&t, &t, &s->constants, s);
    combine(&t, &cross, &t, ADDITION_FACTORS, 3, s);
    multiply_lanes(&t, &t, NULL, ORDER(XY, YZ, U, D, YZ, XY, B_YZ, B_XY),
                   ORDER(U, C, V, C, V, D, V, D), s);
    combine(&p->v, &t, NULL, ADDITION_SUM, 4, s);
}

NEVER_INLINE void double_by_adding(struct sum *p, unsigned times, const struct state *s)
{
    for (struct addend same; times > 0; times--) {
        permute(same.v, &p->v, NULL, ORDER(X, Y, Z, Y, X, Z, Y, X_PLUS_Z));
        add(p, &same, s);
    }
}

NEVER_INLINE void double_with_small_a(struct sum *p, unsigned times, const struct state *s)
{
    lanes t;

    for (t = p->v; times > 0; times--) {
        multiply_lanes(&t, &t, NULL, ORDER(X, Y, Z, X, Y, Y, X, Z),
                       ORDER(X, Y, Z, Y, Z, W, W, W_PLUS_2AX), s);
        combine(&t, &t, NULL, DOUBLING_FACTORS, 3, s);
        multiply_lanes(&t, &t, NULL, ORDER(XY, YZ, U, D, FOUR_YY, FOUR_YY),
                       ORDER(U, C, V, C, YZ, TWO_YW), s);
        combine(&t, &t, NULL, DOUBLING_SUM, 3, s);
    }
    p->v = t;
}

ALWAYS_INLINE void sum_double(struct sum *p, unsigned times, const struct state *s)
{
    if (s->map.has_small_a)
        double_with_small_a(p, times, s);
    else
        double_by_adding(p, times, s);
}

#include "curve/weierstrass/lanes_rows.inc"
#include "curve/weierstrass/lanes_setup.inc"
#include "curve/weierstrass/multiply.inc"
