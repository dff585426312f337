/* edwards448, x^2 + y^2 = 1 - 39081 x^2 y^2. The formulas run on the 4-isogenous curve with a = -1
 * and d = -39082 (Hamburg, "Twisting Edwards curves with isogenies", 2014). The isogeny's kernel is
 * the points of order 1, 2 and 4, so its image has odd order, and the formulas meet no exception.
 */
#include "curve/literal.h"
#include "field/rfc7748/p448.h"

#include "curve/edwards/coordinates.inc"

#define CURVE curve448
#define ORDER_BITS 446
#define WINDOW 5
#define DIGITS 90
#define TOP_DIGIT_MAX 2
#define PASSES 2
#define A24 39082
#define ISOGENY_DEGREE 4
#define STACK_BYTES 7168

static const struct number standard_generator[2] = {
    NUMBER(0x4f1970c66bed0ded, 0x221d15a622bf36da, 0x9e146570470f1767, 0xea6de324a3d3a464,
           0x12ae1af72ab66511, 0x433b80e18b00938e, 0x2626a82bc70cc05e),
    NUMBER(0x693f46716eb6bc24, 0x8876203756c9c762, 0x4bea73736ca39840, 0x87789c1e05a0c2d7,
           0x3ad3ff1ce67c39c4, 0xfdbd132c4ed7c8ad, 0x9808795bf230fa14),
};

static void curve_d(fe *r)
{
    fe_sub(r, &fe_zero, &fe_one);
    fe_mul_small_add(r, r, 39082, &fe_zero);
}

/* (1 - y^2) / (1 + 39081 y^2). */
static void x_squared(fe *top, fe *bottom, const fe *y)
{
    fe yy;

    fe_product(&yy, y, y);
    fe_sub(top, &fe_one, &yy);
    fe_mul_small_add(bottom, &yy, 39081, &fe_one);
}

/* From a curve with a = 1 or -1 to the other:
 * (2xy / (y^2 - ax^2), (y^2 + ax^2) / (2 - y^2 - ax^2)). */
static void isogeny(struct fractions *r, const struct projective *point, int a)
{
    fe xy, axx, yy, zz;

    fe_product(&xy, &point->x, &point->y);
    fe_product(&yy, &point->y, &point->y);
    fe_product(&zz, &point->z, &point->z);
    fe_product(&axx, &point->x, &point->x);
    if (a < 0) {
        fe_sub(&axx, &fe_zero, &axx);
        fe_product(&axx, &axx, &fe_one);
    }
    fe_add(&r->x_top, &xy, &xy);
    fe_sub(&r->x_bottom, &yy, &axx);
    fe_add(&r->y_top, &yy, &axx);
    fe_add(&r->y_bottom, &zz, &zz);
    fe_sub(&r->y_bottom, &r->y_bottom, &yy);
    fe_sub(&r->y_bottom, &r->y_bottom, &axx);
}

static void enter(struct fractions *r, const fe *x, const fe *y)
{
    isogeny(r, &(struct projective){*x, *y, fe_one}, 1);
}

static void leave(struct fractions *point)
{
    struct projective twisted;

    to_projective(&twisted, point);
    isogeny(point, &twisted, -1);
}

/* y^2 / x^2. */
static void montgomery_u(fe *top, fe *bottom, const struct fractions *point)
{
    fe_product(top, &point->y_top, &point->x_bottom);
    fe_product(bottom, &point->x_top, &point->y_bottom);
    fe_product(top, top, top);
    fe_product(bottom, bottom, bottom);
}

#include "curve/edwards/engine.inc"
