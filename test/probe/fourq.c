#include "test/probe/fourq.h"

#include "field/oef/fourq.h"
#ifdef COMPILED_FOR_avx512
#include "field/odd/ifma_fourq.inc"
#endif

#ifdef IN_LANES
#include "test/probe/lanes.inc"

static void evaluate_lanes(struct fourq_results *r, const fe *a, const fe *b)
{
    lanes first, second;

    lanes_import(&first, a, b, b, a);
    lanes_permute(&second, &first, (vector){1, 2, 1, 2});
    lanes_permute(&first, &first, (vector){3, 0, 0, 3});
    multiply_extremes(r->lanes, &first, &second);
    r->has_lanes = true;
}
#endif

static void evaluate(struct fourq_results *r, const struct number inputs[2], bool with_powers)
{
    fe a, b, value;

    *r = (struct fourq_results){0};
    fe_from_number(&a, &inputs[0]);
    fe_from_number(&b, &inputs[1]);
    fe_add(&value, &a, &b);
    fe_to_number(&r->sum, &value);
    fe_sub(&value, &a, &b);
    fe_to_number(&r->difference, &value);
    fe_product(&value, &a, &b);
    fe_to_number(&r->product, &value);
    fe_square(&value, &a);
    fe_to_number(&r->square, &value);
#ifdef IN_LANES
    evaluate_lanes(r, &a, &b);
#endif
    if (!with_powers)
        return;
    fe_invert(&value, &a);
    fe_to_number(&r->inverse, &value);
    r->has_root = fe_root_vartime(&value, &a, &b);
    fe_to_number(&r->root, &value);
}

const struct fourq_probe PROBE = {THIS_BACKEND, evaluate};
