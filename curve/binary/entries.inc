/* The entries of an engine, and BINARY_ENGINE(), which lists them.
 *
 * The includer brings comb.inc and ladder.inc, and defines `struct state`, which has a `model` and
 * a `comb`. Afterwards it defines multiply() and multiply_x(). */
#include "curve/binary/subgroup.h"

/* r = k * point in lane 0, for any k below n. */
static void multiply(const struct group *group, struct xs_point *r, const struct number *k,
                     const struct point *point);
static struct x_point multiply_x(const struct group *group, const struct number *k,
                                 const struct point *point);

static const struct model *model_of(const struct group *group)
{
    return &((const struct state *)group->state)->model;
}

static bool is_zero_vartime(const struct model *m, fe a)
{
    struct number number;

    fe_to_number(&m->field, &number, a, 0);
    return number_is_zero(&number);
}

static bool order_divides_n_vartime(const struct group *group, const struct point *point)
{
    const struct model *m = model_of(group);
    fe x = model_from_number(m, &point->x);
    struct ladder ladder;

    if (number_is_zero(&point->x)) /* the point of order 2 */
        return false;
    ladder_run(m, &ladder, &group->order.value, group->sizes.order_bits, &x);
    return is_zero_vartime(m, ladder.product.z);
}

static void build_table_vartime(const struct group *group, void *table)
{
    const struct state *state = group->state;
    struct comb_scratch *scratch = scratch_take(group);

    comb_build_vartime(&state->model, state->comb, table, &group->generator, scratch);
    scratch_release(group, scratch);
}

static void multiply_base(const struct group *group, const void *table, struct xs_point *r,
                          const struct number *k)
{
    const struct state *state = group->state;

    if (table)
        comb_multiply(&state->model, r, state->comb, table, k);
    else
        multiply(group, r, k, &group->generator);
}

static void mul_base(const struct group *group, const void *table, struct point *r,
                     const struct number *k, bool with_y)
{
    struct xs_point product;

    multiply_base(group, table, &product, k);
    xs_to_point(model_of(group), r, &product, with_y);
}

static void mul(const struct group *group, struct point *r, const struct number *k,
                const struct point *point)
{
    const struct model *m = model_of(group);
    struct x_point product = multiply_x(group, k, point);

    model_to_number(m, &r->x, fe_mul(&m->field, product.x, model_invert(m, product.z)));
}

NEVER_INLINE bool find_x_vartime(const struct model *m, struct number *x,
                                 const struct xs_point *point, const struct guesses *guesses)
{
    struct x_point p = x_from_xs(m, point);

    if (is_zero_vartime(m, p.z))
        return false;
    if (guesses->count == 0) {
        fe inverse = fe_invert_vartime(&m->field, fe_keep(lanes_in(1), p.z));

        model_to_number(m, x, fe_mul(&m->field, p.x, inverse));
        return true;
    }
    for (size_t i = 0; i < guesses->count; i++) {
        *x = guesses->x[i];
        if (is_zero_vartime(m, fe_add(p.x, fe_mul(&m->field, model_from_number(m, x), p.z))))
            return true;
    }
    return false;
}

static bool mul_double_vartime(const struct group *group, const void *table, struct point *r,
                               const struct number *u, const struct number *v,
                               const struct point *point, const struct guesses *guesses)
{
    struct xs_point sum, other;

    multiply_base(group, table, &sum, u);
    multiply(group, &other, v, point);
    xs_add_without_t(model_of(group), &sum, &other);
    return find_x_vartime(model_of(group), &r->x, &sum, guesses);
}

#define BINARY_ENGINE(setup_function, secret_stack_bytes, scratch_size)                            \
    {                                                                                              \
        .backend = THIS_BACKEND, .state_bytes = sizeof(struct state),                              \
        .stack_bytes = (secret_stack_bytes), .scratch_bytes = (scratch_size),                      \
        .setup = (setup_function), .is_in_subgroup_vartime = binary_is_in_subgroup_vartime,        \
        .order_divides_n_vartime = order_divides_n_vartime, .build_table = build_table_vartime,    \
        .mul_base = mul_base, .mul = mul, .mul_double_vartime = mul_double_vartime,                \
    }
