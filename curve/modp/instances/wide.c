/* The constant-time engine of the MODP groups. */
#include "field/prime/wide.h"
#include "curve/engine.h"

_Static_assert(RESIDUE_WORDS == WIDE_WORDS, "a point holds a wide residue");

static bool setup(struct group *group)
{
    return wide_modulus_init(group->state, group->safe_prime, &FOR_BACKEND(wide_kernel));
}

static void power(const struct group *group, struct point *r, const struct number *k,
                  const struct point *point)
{
    wide_pow(r->residue, point->residue, k->word, group->sizes.order_bits / 64, group->state);
}

/* The subgroup has index 2, so it is the squares. */
static bool is_in_subgroup_vartime(const struct group *group, const struct point *point)
{
    return wide_is_square_vartime(point->residue, group->state);
}

const struct engine FOR_BACKEND(INSTANCE) = {
    .backend = THIS_BACKEND,
    .state_bytes = sizeof(struct wide_modulus),
    .stack_bytes = WIDE_STACK_BYTES,
    .setup = setup,
    .order_divides_n_vartime = is_in_subgroup_vartime,
    .mul_base = modp_power_of_generator,
    .mul = power,
};
