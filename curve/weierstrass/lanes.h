/* Point formulas for multiply.h that follow schedule.h, above a field in lanes. */
#include "curve/weierstrass/schedule.h"

#ifndef PARTS
#define PARTS 1
#endif

/* A step of the schedule, as vectors. */
struct combination {
    __m512i lane[SCHEDULE_TERMS], factor[SCHEDULE_TERMS];
    lanes offset;
};

struct state {
    struct weierstrass curve;
    struct schedule schedule;
    struct lanes_field field;
    struct combination step[STEP_COUNT];
    lanes scale, beta, y_offset;
};

/* Both are operands, in these orders of lanes. */
enum {
    X,
    Y,
    Z,
    W,
    W_PLUS_2AX,
    X_PLUS_Z
};
#define ADDEND_ORDER X, Y, Z, Y, X, Z, Y, X_PLUS_Z

struct sum {
    lanes v;
};

struct addend {
    lanes v;
};

#define FORMULA_STACK_BYTES (12 * sizeof(lanes))
#define ORDER(...) ((__m512i){__VA_ARGS__})

/* Small sizes stay in registers through a whole formula. */
#if LIMBS <= 5
#define STEP_FUNCTION ALWAYS_INLINE
#else
#define STEP_FUNCTION NEVER_INLINE
#endif

ALWAYS_INLINE void permute(lanes *r, const lanes *a, __m512i order)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        r->limb[i] = _mm512_permutexvar_epi64(order, a->limb[i]);
}

STEP_FUNCTION void multiply(lanes *r, const lanes *a, const lanes *b, const struct state *s)
{
    lanes_mul(r, a, b, &s->field);
}

ALWAYS_INLINE void multiply_lanes(lanes *r, const lanes *a, __m512i left_order, __m512i right_order,
                                  const struct state *s)
{
    lanes left, right;

    permute(&left, a, left_order);
    permute(&right, a, right_order);
    multiply(r, &left, &right, s);
}

/* The operand that a step makes of the products `a`, and of `b` if it reads two vectors. */
ALWAYS_INLINE void combine(lanes *r, const lanes *a, const lanes *b, enum step step,
                           const struct state *s)
{
    const struct combination *c = &s->step[step];
    const size_t terms = step == ADDITION_SUM ? SCHEDULE_TERMS : SCHEDULE_TERMS - 1;

    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        __m512i sum = c->offset.limb[i];

        UNROLL
        for (size_t j = 0; j < terms; j++) {
            __m512i term = b ? _mm512_permutex2var_epi64(a->limb[i], c->lane[j], b->limb[i])
                             : _mm512_permutexvar_epi64(c->lane[j], a->limb[i]);
            sum = _mm512_add_epi64(sum, _mm512_mullo_epi64(term, c->factor[j]));
        }
        r->limb[i] = sum;
    }
    lanes_reduce(r, &s->field);
}

/* The lanes of both rows of factors. */
enum {
    XY,
    YZ,
    U,
    V,
    C,
    D,
    FOUR_YY,
    TWO_YW,
    B_XY = FOUR_YY,
    B_YZ
};

NEVER_INLINE void add(struct sum *p, const struct addend *q, const struct state *s)
{
    lanes cross, t;

    permute(&t, &p->v, ORDER(X, Y, Z, X, Y, Y, Z, X_PLUS_Z));
    multiply(&cross, &t, &q->v, s);
    combine(&t, &cross, NULL, ADDITION_UNSCALED, s);
    multiply(&t, &t, &s->scale, s);
    combine(&t, &cross, &t, ADDITION_FACTORS, s);
    multiply_lanes(&t, &t, ORDER(XY, YZ, U, D, YZ, XY, B_YZ, B_XY), ORDER(U, C, V, C, V, D, V, D),
                   s);
    combine(&p->v, &t, NULL, ADDITION_SUM, s);
}

static void addend_from_sum(struct addend *r, const struct sum *p, const struct state *s)
{
    (void)s;
    permute(&r->v, &p->v, ORDER(ADDEND_ORDER));
}

NEVER_INLINE void sum_double(struct sum *p, unsigned times, const struct state *s)
{
    lanes t;

    if (!s->schedule.has_small_a) {
        for (struct addend same; times > 0; times--) {
            addend_from_sum(&same, p, s);
            add(p, &same, s);
        }
        return;
    }
    for (t = p->v; times > 0; times--) {
        multiply_lanes(&t, &t, ORDER(X, Y, Z, X, Y, Y, X, Z),
                       ORDER(X, Y, Z, Y, Z, W, W, W_PLUS_2AX), s);
        combine(&t, &t, NULL, DOUBLING_FACTORS, s);
        multiply_lanes(&t, &t, ORDER(XY, YZ, U, D, FOUR_YY, FOUR_YY), ORDER(U, C, V, C, YZ, TWO_YW),
                       s);
        combine(&t, &t, NULL, DOUBLING_SUM, s);
    }
    p->v = t;
}

/* Complete formulas have no special case to look for, and none to save time on. */
#define sum_add(p, q, may_coincide, s) ((void)(may_coincide), add(p, q, s))
#define sum_add_vartime add
#define addend_from_sum_vartime addend_from_sum

static void sum_clear(struct sum *p, const struct state *s)
{
    (void)s;
    *p = (struct sum){.v.word[0][Y] = 1};
}

static void addend_from_point(struct addend *r, const struct point *point, const struct state *s)
{
    const struct odd_field *f = &s->curve.field;
    union element x, y, z;
    struct sum p = {0};

    element_from_number(&x, &point->x, f);
    element_mul(&x, &x, &s->schedule.w2, f);
    element_from_number(&y, &point->y, f);
    element_mul(&y, &y, &s->schedule.w3, f);
    element_from_small(&z, 1, f);
    lane_import(&p.v, X, &x, &s->field, f);
    lane_import(&p.v, Y, &y, &s->field, f);
    lane_import(&p.v, Z, &z, &s->field, f);
    element_add(&x, &x, &z, f);
    lane_import(&p.v, X_PLUS_Z, &x, &s->field, f);
    addend_from_sum(r, &p, s);
}

/* Back on the caller's curve, the point is (wX : Y : w^3 Z). */
static void sum_export(struct projective *r, const struct sum *p, const struct state *s)
{
    const struct odd_field *f = &s->curve.field;

    lane_export(&r->x, &p->v, X, f);
    lane_export(&r->y, &p->v, Y, f);
    lane_export(&r->z, &p->v, Z, f);
    element_mul(&r->x, &r->x, &s->schedule.w, f);
    element_mul(&r->z, &r->z, &s->schedule.w3, f);
}

#include "curve/weierstrass/lanes_rows.h"

/* The sum of the magnitudes of a lane's factors that have the given sign. */
static unsigned weight(const struct schedule_term *terms, int sign)
{
    int sum = 0;

    for (size_t j = 0; j < SCHEDULE_TERMS; j++)
        sum += terms[j].factor * sign > 0 ? terms[j].factor * sign : 0;
    return (unsigned)sum;
}

static struct lanes_load heaviest_load(const struct schedule *schedule)
{
    struct lanes_load load = {0};

    for (enum step step = 0; step < STEP_COUNT; step++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            unsigned plus = weight(schedule->step[step][lane], 1);
            unsigned minus = weight(schedule->step[step][lane], -1);
            unsigned larger = plus > minus ? plus : minus;

            load.terms = plus + minus > load.terms ? plus + minus : load.terms;
            load.one_sign = larger > load.one_sign ? larger : load.one_sign;
        }
    }
    return load;
}

static void lane_setup(struct state *s, size_t lane)
{
    for (enum step step = 0; step < STEP_COUNT; step++) {
        const struct schedule_term *terms = s->schedule.step[step][lane];

        for (size_t j = 0; j < SCHEDULE_TERMS; j++) {
            s->step[step].lane[j][lane] = terms[j].lane;
            s->step[step].factor[j][lane] = terms[j].factor;
        }
        lanes_offset(&s->step[step].offset, lane, weight(terms, -1), &s->field);
    }
    lanes_offset(&s->y_offset, lane, 2, &s->field); /* Y is the sum of two products */
    lane_import(&s->scale, lane, &s->schedule.scale[lane], &s->field, &s->curve.field);
    lane_import(&s->beta, lane, &s->curve.beta, &s->field, &s->curve.field);
}

/* Frobenius's map in single words saves more than lanes would. */
static bool state_setup(struct group *group)
{
    const struct endomorphism *endomorphism = group->curve->endomorphism;
    struct state *s = group->state;

    if ((endomorphism && !endomorphism->beta) ||
        !weierstrass_init_field(&s->curve, group, THIS_BACKEND) || !lanes_serve(&s->curve.field))
        return false;
    weierstrass_init_curve(&s->curve, group, PARTS);
    schedule_init_vartime(&s->schedule, &s->curve);
    lanes_field_init_vartime(&s->field, heaviest_load(&s->schedule), &s->curve.field);
    for (size_t lane = 0; lane < LANES; lane++)
        lane_setup(s, lane);
    weierstrass_plan_vartime(&s->curve, group, WIDTH_MAX, WIDTH_MAX,
                             ROW_WORDS_MAX * sizeof(row_word));
    return true;
}

#include "curve/weierstrass/multiply.h"
