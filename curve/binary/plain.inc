/* The engine for any curve over a field of gf2m.h.
 *
 * The includer defines WORDS, as for field/binary/element.inc. */
#include "curve/binary/plain_model.inc"

#include "curve/binary/lookup.inc"

#include "curve/binary/comb.inc"
#include "curve/binary/koblitz.inc"
#include "curve/binary/ladder.inc"

struct state {
    struct tau_recoder recoder;
    struct comb_plan comb;
    bool is_koblitz;
    struct model model;
};

#include "curve/binary/entries.inc"

union scratch {
    struct comb_scratch comb;
    struct koblitz_scratch koblitz;
};

NEVER_INLINE void multiply_by_ladder(const struct group *group, struct xs_point *r,
                                     const struct number *k, const struct point *point)
{
    const struct model *m = model_of(group);
    fe x = model_from_number(m, &point->x), y = model_from_number(m, &point->y);
    struct ladder ladder;

    ladder_run(m, &ladder, k, group->sizes.order_bits, &x);
    ladder_recover(m, r, &ladder, &x, &y);
}

/* The one scalar whose product the ladder cannot recover. */
NEVER_INLINE void correct_minus_one(const struct group *group, struct xs_point *r,
                                    const struct number *k, const struct point *point)
{
    struct number minus_one = group->order.value;
    struct xs_point negative;

    minus_one.word[0] ^= 1;
    xs_from_point(model_of(group), &negative, point);
    xs_negate_if(&negative, lanes_fill(UINT64_MAX));
    xs_move_if(r, &negative, lanes_fill(number_is_equal(k, &minus_one)));
}

static void multiply(const struct group *group, struct xs_point *r, const struct number *k,
                     const struct point *point)
{
    const struct state *state = group->state;

    if (state->is_koblitz) {
        struct koblitz_scratch *scratch = scratch_take(group);

        koblitz_multiply(&state->model, r, &state->recoder, k, point, scratch);
        scratch_release(group, scratch);
    } else {
        multiply_by_ladder(group, r, k, point);
        correct_minus_one(group, r, k, point);
    }
}

static struct x_point multiply_x(const struct group *group, const struct number *k,
                                 const struct point *point)
{
    const struct state *state = group->state;

    if (state->is_koblitz) {
        struct xs_point product;

        multiply(group, &product, k, point);
        return x_from_xs(&state->model, &product);
    }
    fe x = model_from_number(&state->model, &point->x);
    struct ladder ladder;

    ladder_run(&state->model, &ladder, k, group->sizes.order_bits, &x);
    return ladder.product;
}

/* Engines are tried in ascending size, so the first that holds the field is the right one. */
static bool setup(struct group *group)
{
    struct state *state = group->state;

    if (group->curve->poly[0] > 64 * WORDS)
        return false;
    model_init(&state->model, group);
    state->comb = comb_plan(group);
    state->is_koblitz = koblitz_init(&state->recoder, group);
    return true;
}

const struct engine FOR_BACKEND(INSTANCE) = BINARY_ENGINE(setup, 5120 + 16 * sizeof(fe),
                                                          sizeof(union scratch));
