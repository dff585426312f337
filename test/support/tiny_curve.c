#include "test/support/tiny_curve.h"

#define ADD(a, b) f->sum[a][b]
#define SUB(a, b) f->sum[a][f->negative[b]]
#define MUL(a, b) f->product[a][b]
#define DIV(a, b) f->product[a][f->inverse[b]]

static unsigned add_digits(unsigned a, unsigned b, unsigned p)
{
    unsigned sum = 0;

    for (unsigned unit = 1; a || b; a /= p, b /= p, unit *= p)
        sum += (a % p + b % p) % p * unit;
    return sum;
}

/* a * b = a * (b - 1) + a, or else (a * (b / X)) * X. */
static unsigned next_product(const struct tiny_field *f, unsigned a, unsigned b, unsigned tail)
{
    if (b % f->p)
        return ADD(MUL(a, b - 1), a);
    unsigned shifted = MUL(a, b / f->p) * f->p, product = shifted % f->q;

    for (unsigned i = 0; i < shifted / f->q; i++)
        product = ADD(product, tail);
    return product;
}

void tiny_field_init(struct tiny_field *f, unsigned p, unsigned m, unsigned tail)
{
    f->p = f->q = p;
    for (f->m = 1; f->m < m; f->m++)
        f->q *= p;
    for (unsigned a = 0; a < f->q; a++)
        for (unsigned b = 0; b < f->q; b++)
            ADD(a, b) = (uint16_t)add_digits(a, b, p);
    for (unsigned a = 0; a < f->q; a++) {
        for (unsigned b = 0; b < f->q; b++) {
            MUL(a, b) = (uint16_t)(b ? next_product(f, a, b, tail) : 0);
            if (ADD(a, b) == 0)
                f->negative[a] = (uint16_t)b;
            if (MUL(a, b) == 1)
                f->inverse[a] = (uint16_t)b;
        }
    }
}

bool tiny_is_singular(const struct tiny_curve *curve)
{
    const struct tiny_field *f = curve->field;
    unsigned a = curve->a, b = curve->b;

    if (f->p == 2)
        return b == 0;
    return ADD(MUL(4, MUL(a, MUL(a, a))), MUL(27 % f->p, MUL(b, b))) == 0;
}

bool tiny_is_on_curve(const struct tiny_curve *curve, unsigned x, unsigned y)
{
    const struct tiny_field *f = curve->field;
    unsigned square = MUL(x, x);

    if (f->p == 2)
        return MUL(y, ADD(y, x)) == ADD(MUL(ADD(x, curve->a), square), curve->b);
    return MUL(y, y) == ADD(MUL(ADD(square, curve->a), x), curve->b);
}

unsigned tiny_compression_bit(const struct tiny_curve *curve, struct tiny_point point)
{
    const struct tiny_field *f = curve->field;

    if (f->p == 2)
        return point.x ? DIV(point.y, point.x) % 2 : 0;
    while (point.y && point.y % f->p == 0)
        point.y /= f->p;
    return point.y % f->p % 2;
}

unsigned tiny_points(const struct tiny_curve *curve, struct tiny_point *points)
{
    unsigned count = 0;

    for (unsigned x = 0; x < curve->field->q; x++)
        for (unsigned y = 0; y < curve->field->q; y++)
            if (tiny_is_on_curve(curve, x, y))
                points[count++] = (struct tiny_point){true, x, y};
    return count;
}

/* Chord and tangent, on y^2 + a1 xy = x^3 + a2 x^2 + a4 x + b. */
struct tiny_point tiny_add(const struct tiny_curve *curve, struct tiny_point s, struct tiny_point t)
{
    const struct tiny_field *f = curve->field;
    unsigned a1 = f->p == 2, a2 = a1 ? curve->a : 0, a4 = a1 ? 0 : curve->a;
    unsigned rise = SUB(t.y, s.y), run = SUB(t.x, s.x);

    if (!s.is_finite || !t.is_finite)
        return s.is_finite ? s : t;
    if (run == 0) {
        rise = SUB(ADD(MUL(3 % f->p, MUL(s.x, s.x)), a4), MUL(a1, s.y));
        run = ADD(ADD(s.y, t.y), MUL(a1, s.x));
    }
    if (run == 0)
        return (struct tiny_point){0};
    unsigned slope = DIV(rise, run), x = SUB(MUL(slope, ADD(slope, a1)), ADD(a2, ADD(s.x, t.x)));

    return (struct tiny_point){true, x, SUB(MUL(slope, SUB(s.x, x)), ADD(s.y, MUL(a1, x)))};
}

struct tiny_point tiny_multiply(const struct tiny_curve *curve, unsigned k, struct tiny_point point)
{
    struct tiny_point total = {0};

    for (; k; k /= 2, point = tiny_add(curve, point, point))
        if (k % 2)
            total = tiny_add(curve, total, point);
    return total;
}
