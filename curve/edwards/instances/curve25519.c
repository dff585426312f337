/* edwards25519, -x^2 + y^2 = 1 + d x^2 y^2, on which the formulas run as it is. */
#include "curve/literal.h"
#include "field/rfc7748/p25519.h"

#include "curve/edwards/coordinates.inc"

#define CURVE curve25519
#define ORDER_BITS 253
#if defined(IN_WORDS) && !defined(IN_LANES) /* where additions hide the reading of longer rows */
#define WINDOW 6
#define DIGITS 42
#define TOP_DIGIT_MAX 64
#else
#define WINDOW 5
#define DIGITS 51
#define TOP_DIGIT_MAX 4
#endif
#define PASSES 1
#define A24 121666
#define ISOGENY_DEGREE 1
#define STACK_BYTES 4096

static const struct number standard_generator[2] = {
    NUMBER(0x216936d3cd6e53fe, 0xc0a4e231fdd6dc5c, 0x692cc7609525a7b2, 0xc9562d608f25d51a),
    NUMBER(0x6666666666666666, 0x6666666666666666, 0x6666666666666666, 0x6666666666666658),
};

/* -121665 / 121666. */
static void curve_d(fe *r)
{
    static const struct number d =
        NUMBER(0x52036cee2b6ffe73, 0x8cc740797779e898, 0x00700a4d4141d8ab, 0x75eb4dca135978a3);

    fe_from_number(r, &d);
}

/* (y^2 - 1) / (d y^2 + 1). */
static void x_squared(fe *top, fe *bottom, const fe *y)
{
    fe yy;

    fe_product(&yy, y, y);
    curve_d(bottom);
    fe_product(bottom, bottom, &yy);
    fe_add(bottom, bottom, &fe_one);
    fe_sub(top, &yy, &fe_one);
}

static void enter(struct fractions *r, const fe *x, const fe *y)
{
    *r = (struct fractions){*x, fe_one, *y, fe_one};
}

static void leave(struct fractions *point)
{
    (void)point;
}

/* (1 + y) / (1 - y). Multiplying by 1 makes a term tight. */
static void montgomery_u(fe *top, fe *bottom, const struct fractions *point)
{
    fe y, one;

    fe_mul_small_add(&y, &point->y_top, 1, &fe_zero);
    fe_mul_small_add(&one, &point->y_bottom, 1, &fe_zero);
    fe_add(top, &one, &y);
    fe_sub(bottom, &one, &y);
}

#include "curve/edwards/engine.inc"
