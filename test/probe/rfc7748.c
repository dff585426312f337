#include "test/probe/rfc7748.h"

#include FIELD_HEADER
#ifdef IN_LANES
#include "test/probe/lanes.inc"
#endif

static void evaluate_lanes(struct field_results *r, const fe x[4])
{
#ifdef IN_LANES
    lanes inputs, next;

    lanes_import(&inputs, &x[0], &x[1], &x[2], &x[3]);
    lanes_permute(&next, &inputs, (vector){1, 2, 3, 0});
    multiply_extremes(r->lanes, &inputs, &next);
    r->has_lanes = true;
#else
    (void)x;
    r->has_lanes = false;
#endif
}

static void evaluate(struct field_results *r, const struct number inputs[4], bool with_powers)
{
    fe x[4], sum, difference, value[2];

    for (size_t i = 0; i < 4; i++)
        fe_from_number(&x[i], &inputs[i]);
    sum = difference = x[0];
    for (size_t i = 1; i < 4; i++) {
        fe_add(&sum, &sum, &x[i]);
        fe_sub(&difference, &difference, &x[i]);
    }
    fe_to_number(&r->sum, &sum);
    fe_to_number(&r->difference, &difference);
    fe_product(value, &sum, &difference);
    fe_to_number(&r->product, value);
    for (size_t i = 0; i < 2; i++) {
        fe_sqr(value, i == 0 ? &sum : &difference);
        fe_to_number(&r->squares[i], value);
    }
    fe_product(value, &x[0], &x[1]);
    fe_to_number(&r->plain_product, value);
    fe_mul_small_add(value, &difference, PROBE_SMALL, &x[1]);
    fe_to_number(&r->scaled, value);
    evaluate_lanes(r, x);
    if (!with_powers)
        return;
    fe_invert(value, &difference);
    fe_to_number(&r->inverse, value);
    r->has_roots = fe_two_roots_vartime(value, (fe[]){x[0], x[2]}, (fe[]){x[1], x[3]});
    for (size_t i = 0; i < 2; i++)
        fe_to_number(&r->roots[i], &value[i]);
}

const struct field_probe PROBE = {&field_prime.value, THIS_BACKEND, evaluate};
