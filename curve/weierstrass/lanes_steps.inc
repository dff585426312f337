/* What the point formulas of eight_lanes.inc and four_lanes.inc share. Both compute the independent
 * products of a projective formula side by side, on the curve of isomorphism.h.
 *
 * Addition is that of Renes, Costello and Batina (2016). For P1 + P2, write xx = X1 X2,
 * xy = X1 Y2 + X2 Y1, and so on. Then, with
 *
 *     e = a xz + 3b zz     u = yy - e     c = a xx + 3b xz - a^2 zz
 *                          v = yy + e     d = 3 xx + a zz
 *
 * the sum is (xy u - yz c : uv + dc : yz v + xy d). That fails only if P1 - P2 has order 2, which
 * no pair in the subgroup has.
 *
 * A formula alternates multiplications with steps, which make the next operands as sums of small
 * multiples of lanes. Steps are data, since they depend on a.
 *
 * The includer brings a field of field/odd/ifma.inc, and defines STEP_COUNT and ADDEND_VECTORS.
 * Afterwards it defines add(). */
#include "curve/weierstrass/isomorphism.h"

#ifndef PARTS
#define PARTS 1
#endif

#define TERMS_MAX 5
#define FORMULA_STACK_BYTES (7 * sizeof(lanes))

/* Small sizes stay in registers through a whole formula. */
#if LIMBS <= 5 || (LANES == 4 && LIMBS == 8)
#define MULTIPLY_FUNCTION ALWAYS_INLINE
#else
#define MULTIPLY_FUNCTION NEVER_INLINE
#endif

/* Lanes from LANES up are those of a second vector. */
#define ORDER(...) ((vector){__VA_ARGS__})

/* For each step and lane of its result, the terms to add. */
typedef struct lane_term {
    int factor, lane;
} schedule[STEP_COUNT][LANES][TERMS_MAX];

/* The same, as vectors. */
struct step {
    vector lane[TERMS_MAX], factor[TERMS_MAX];
    lanes offset;
};

struct state {
    struct weierstrass curve;
    struct isomorphism map;
    struct lanes_field field;
    struct step step[STEP_COUNT];
    lanes constants, y_offset;
};

/* The first lanes of a sum. Each is at most two products and an offset. */
enum { X, Y, Z };

struct sum {
    lanes v;
};

struct addend {
    lanes v[ADDEND_VECTORS];
};

/* For one vector of an addend, the lanes that add X, Y and Z, and those that hold the state's
 * constants, as bits. */
struct addend_layout {
    uint8_t x, y, z, constants;
};

ALWAYS_INLINE vector pick(const lanes *a, const lanes *b, size_t limb, vector order)
{
    return b ? vector_permute_two(order, a->limb[limb], b->limb[limb])
             : vector_permute(order, a->limb[limb]);
}

/* Here and below, `b` is the second vector, or NULL. */
ALWAYS_INLINE void permute(lanes *r, const lanes *a, const lanes *b, vector order)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++)
        r->limb[i] = pick(a, b, i, order);
}

/* Runs a step whose lanes have at most `terms` terms. */
ALWAYS_INLINE void combine(lanes *r, const lanes *a, const lanes *b, size_t step, size_t terms,
                           const struct state *s)
{
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        vector sum = s->step[step].offset.limb[i];

        UNROLL
        for (size_t j = 0; j < terms; j++)
            sum += vector_mul(pick(a, b, i, s->step[step].lane[j]), s->step[step].factor[j]);
        r->limb[i] = sum;
    }
    lanes_reduce(r, &s->field);
}

MULTIPLY_FUNCTION void multiply(lanes *r, const lanes *a, const lanes *b, const struct state *s)
{
    lanes_mul(r, a, b, &s->field);
}

ALWAYS_INLINE void multiply_lanes(lanes *r, const lanes *a, const lanes *b, vector left_order,
                                  vector right_order, const struct state *s)
{
    lanes left, right;

    permute(&left, a, b, left_order);
    permute(&right, a, b, right_order);
    multiply(r, &left, &right, s);
}

static void sum_clear(struct sum *p, const struct state *s)
{
    (void)s;
    *p = (struct sum){.v.word[0][Y] = 1};
}

/* Back on the caller's curve, the point is (wX : Y : w^3 Z). */
static void sum_export(struct projective *r, const struct sum *p, const struct state *s)
{
    const struct odd_field *f = &s->curve.field;

    lane_export(&r->x, &p->v, X, f);
    lane_export(&r->y, &p->v, Y, f);
    lane_export(&r->z, &p->v, Z, f);
    element_mul(&r->x, &r->x, &s->map.w, f);
    element_mul(&r->z, &r->z, &s->map.w3, f);
}

/* A complete addition has no special case to look for, and none to save time on. */
#define sum_add(p, q, may_coincide, s) ((void)(may_coincide), add(p, q, s))
#define sum_add_vartime add
