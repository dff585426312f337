#include "curve/weierstrass/schedule.h"

/* Whether w^4 a = small for some w. */
static bool find_isomorphism_vartime(union element *w, int small, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    union element target, ratio, square;

    element_from_small(&target, small, f);
    element_from_small(w, 1, f);
    if (element_is_equal(&target, &curve->a, f))
        return true;
    if (small == 0 || element_is_zero(&curve->a, f))
        return false;
    element_invert_vartime(&ratio, &curve->a, f);
    element_mul(&ratio, &ratio, &target, f);
    if (!element_sqrt_vartime(&square, &ratio, f))
        return false;
    if (element_sqrt_vartime(w, &square, f))
        return true;
    element_negate(&square, &square, f);
    return element_sqrt_vartime(w, &square, f);
}

/* The smaller a is, the fewer spare bits a prime field needs. 1 or -1 serves if q = 3 mod 4, and
 * one of these or 2 or -2 if q = 5 mod 8. Elsewhere roots are slow, so -3 comes first. */
static bool find_small_a_vartime(union element *w, int *a, const struct weierstrass *curve)
{
    static const int smallest_first[] = {0, 1, -1, 2, -2, 3, -3},
                     usual_first[] = {0, -3, 1, 2, 3, -1, -2};
    bool roots_are_slow = curve->field.is_extension || curve->field.largest.word[0] % 8 == 0;

    for (size_t i = 0; i < COUNT_OF(smallest_first); i++) {
        *a = roots_are_slow ? usual_first[i] : smallest_first[i];
        if (find_isomorphism_vartime(w, *a, curve))
            return true;
    }
    element_from_small(w, 1, &curve->field);
    *a = 0;
    return false;
}

static void init_steps(struct schedule *schedule, int a)
{
    enum {
        XX,
        YY,
        ZZ,
        XY,
        YZ,
        YW,
        XW,
        E
    }; /* squares */
    enum {
        X1Y2 = 3,
        Y1X2,
        Y1Z2,
        Z1Y2,
        X_PLUS_Z
    }; /* cross */
    enum {
        A_XZ = 8,
        B_ZZ,
        B_XZ,
        A_XX,
        AA_ZZ,
        A_ZZ,
        B_XY,
        B_YZ
    }; /* scaled */
    enum {
        XY_U,
        YZ_C,
        UV,
        DC,
        NEW_Z,
        NEW_W
    }; /* a doubling's halves */
    enum {
        YZ_V = 4,
        XY_D,
        B_YZ_V,
        B_XY_D
    }; /* an addition's */

    /* clang-format off */
    const struct schedule_term step[STEP_COUNT][SCHEDULE_LANES][SCHEDULE_TERMS] = {
        [DOUBLING_FACTORS] = {
            {{2, XY}},
            {{2, YZ}},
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
            {{1, X_PLUS_Z}, {-1, XX}, {-1, ZZ}},
            {{1, ZZ}},
            {{1, X_PLUS_Z}, {-1, XX}, {-1, ZZ}},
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
            {{1, B_XY}},
            {{1, B_YZ}},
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

    memcpy(schedule->step, step, sizeof step);
}

static void init_scale(struct schedule *schedule, const struct weierstrass *curve)
{
    const struct odd_field *f = &curve->field;
    union element a, aa, b3, three;

    element_sqr(&a, &schedule->w2, f);
    element_mul(&a, &a, &curve->a, f);
    element_sqr(&aa, &a, f);
    element_from_small(&three, 3, f);
    element_sqr(&b3, &schedule->w3, f);
    element_mul(&b3, &b3, &curve->b, f);
    element_mul(&b3, &b3, &three, f);

    const union element *scale[SCHEDULE_LANES] = {&a, &b3, &b3, &a, &aa, &a, &b3, &b3};
    for (size_t lane = 0; lane < SCHEDULE_LANES; lane++)
        schedule->scale[lane] = *scale[lane];
}

void schedule_init_vartime(struct schedule *schedule, const struct weierstrass *curve)
{
    int a;

    schedule->has_small_a = find_small_a_vartime(&schedule->w, &a, curve);
    element_sqr(&schedule->w2, &schedule->w, &curve->field);
    element_mul(&schedule->w3, &schedule->w2, &schedule->w, &curve->field);
    init_steps(schedule, a);
    init_scale(schedule, curve);
}
