/* Point formulas for multiply.inc in four lanes, for a small a, in the notation of lanes_steps.inc.
 * They take three multiplications for a doubling and four for an addition, but fewer products in
 * all than eight_lanes.inc, and so win on a CPU that multiplies eight lanes at half the rate of
 * four.
 *
 * Doubling follows the tangent, of slope w / s: with w = 3XX + aZZ, s = 2YZ, R = 2Ys, B = 4XYs and
 * h = 2ww - 2B, the double is (hs : w (B - h) - RR : 2sss). "*" marks a multiplication.
 *
 *   lane           0               1               2               3
 *   a sum          X               Y               Z               X+Z
 *   an addend      X               Y               Z               X+Z
 *                  X+Y             Y+Z             3b              3b
 *   Doubling
 *   * squares      XX              ZZ              YZ              XY
 *     slope        w               s               4XY             Y
 *   * terms        ww              ss              B               Ys
 *     factors      h               B - h           R               2ss
 *   * halves       hs              w (B - h)       RR              2sss
 *
 *   Addition
 *   * squares      xx              yy              zz              (X1+Z1)(X2+Z2)
 *     unscaled     X1+Y1           Y1+Z1           zz              xz
 *   * scaled       (X1+Y1)(X2+Y2)  (Y1+Z1)(Y2+Z2)  3b zz           3b xz
 *     factors      xy              yz              c               d
 *                  u               v               -yz
 *   * the sum      xy u - yz c     uv + dc         yz v + xy d
 *
 * The last row is two multiplications that share one reduction.
 *
 * The includer brings a prime field in 4 lanes, and may define the PARTS of multiply.inc. */

enum {
    DOUBLING_SLOPE,
    DOUBLING_FACTORS,
    DOUBLING_SUM,
    ADDITION_UNSCALED,
    ADDITION_FACTORS,
    ADDITION_U_AND_V,
    ADDITION_SUM,
    STEP_COUNT
};
#define ADDEND_VECTORS 2

#include "curve/weierstrass/lanes_steps.inc"

static const struct addend_layout addend_layout[] = {
    {.x = 0x9, .y = 0x2, .z = 0xc},
    {.x = 0x1, .y = 0x3, .z = 0x2, .constants = 0xc},
};

static void schedule_init(schedule r, int a)
{
    /* clang-format off */
    enum { OLD_X = LANES, OLD_Y, OLD_Z };                 /* the sum, as a second vector */
    enum { X_X, Z_Z, Y_Z, X_Y };                          /* a doubling's squares */
    enum { WW, SS, B, YS };                               /* its terms */
    enum { HS, W_TIMES, RR, SSS };                        /* its halves */
    enum { XX, YY, ZZ, SUMS_XZ };                         /* an addition's squares */
    enum { SUMS_XY = LANES, SUMS_YZ, B_ZZ, B_XZ };        /* scaled */

    const schedule steps = {
        [DOUBLING_SLOPE] = {
            {{3, X_X}, {a, Z_Z}},
            {{2, Y_Z}},
            {{4, X_Y}},
            {{1, OLD_Y}},
        },
        [DOUBLING_FACTORS] = {
            {{2, WW}, {-2, B}},
            {{3, B}, {-2, WW}},
            {{2, YS}},
            {{2, SS}},
        },
        [DOUBLING_SUM] = {
            {{1, HS}},
            {{1, W_TIMES}, {-1, RR}},
            {{1, SSS}},
            {{1, HS}, {1, SSS}},
        },
        [ADDITION_UNSCALED] = {
            {{1, OLD_X}, {1, OLD_Y}},
            {{1, OLD_Y}, {1, OLD_Z}},
            {{1, ZZ}},
            {{1, SUMS_XZ}, {-1, XX}, {-1, ZZ}},
        },
        [ADDITION_FACTORS] = {
            {{1, SUMS_XY}, {-1, XX}, {-1, YY}},
            {{1, SUMS_YZ}, {-1, YY}, {-1, ZZ}},
            {{a, XX}, {1, B_XZ}, {-a * a, ZZ}},
            {{3, XX}, {a, ZZ}},
        },
        [ADDITION_U_AND_V] = {
            {{1, YY}, {-a, SUMS_XZ}, {a, XX}, {a, ZZ}, {-1, B_ZZ}},
            {{1, YY}, {a, SUMS_XZ}, {-a, XX}, {-a, ZZ}, {1, B_ZZ}},
            {{-1, SUMS_YZ}, {1, YY}, {1, ZZ}},
        },
        [ADDITION_SUM] = {
            {{1, X}},
            {{1, Y}},
            {{1, Z}},
            {{1, X}, {1, Z}},
        },
    };
    /* clang-format on */

    memcpy(r, steps, sizeof steps);
}

static void constants_init(struct state *s)
{
    for (size_t lane = 0; lane < LANES; lane++)
        lane_import(&s->constants, lane, &s->map.b3, &s->field, &s->curve.field);
}

NEVER_INLINE void add(struct sum *p, const struct addend *q, const struct state *s)
{
    enum { XY, YZ, C, D, U, V, MINUS_YZ };
    lanes squares, t, factors, u_and_v, operand[4];

    multiply(&squares, &p->v, &q->v[0], s);
    combine(&t, &squares, &p->v, ADDITION_UNSCALED, 3, s);
    multiply(&t, &t, &q->v[1], s);
    combine(&factors, &squares, &t, ADDITION_FACTORS, 3, s);
    combine(&u_and_v, &squares, &t, ADDITION_U_AND_V, 5, s);
    permute(&operand[0], &factors, &u_and_v, ORDER(XY, U, YZ));
    permute(&operand[1], &factors, &u_and_v, ORDER(U, V, V));
    permute(&operand[2], &factors, &u_and_v, ORDER(MINUS_YZ, D, XY));
    permute(&operand[3], &factors, &u_and_v, ORDER(C, C, D));
    lanes_mul_add(&t, &operand[0], &operand[1], &operand[2], &operand[3], &s->field);
    combine(&p->v, &t, NULL, ADDITION_SUM, 2, s);
}

/* The identity has no tangent, and doubles to (0 : 0 : 0). It gets its Y back at the end. */
NEVER_INLINE void sum_double(struct sum *p, unsigned times, const struct state *s)
{
    enum { W, S, FOUR_XY, SAME_Y, H, B_MINUS_H, R, TWO_SS };
    lanes sum = p->v, slope, t;

    if (times == 0)
        return;
    for (; times > 0; times--) {
        multiply_lanes(&t, &sum, NULL, ORDER(X, Z, Y, X), ORDER(X, Z, Z, Y), s);
        combine(&slope, &t, &sum, DOUBLING_SLOPE, 2, s);
        multiply_lanes(&t, &slope, NULL, ORDER(W, S, S, S), ORDER(W, S, FOUR_XY, SAME_Y), s);
        combine(&t, &t, NULL, DOUBLING_FACTORS, 2, s);
        permute(&slope, &slope, &t, ORDER(S, W, R, S));
        multiply(&t, &t, &slope, s);
        combine(&sum, &t, NULL, DOUBLING_SUM, 2, s);
    }
    uint8_t restored = (lanes_are_zero(&sum, &s->field) >> Z & 1) << Y;
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        p->v.limb[i] = vector_move_in(restored, sum.limb[i], p->v.limb[i]);
}

#include "curve/weierstrass/lanes_rows.inc"
#include "curve/weierstrass/lanes_setup.inc"
#include "curve/weierstrass/multiply.inc"
