/* A group's life: choosing its engine, and building its table when that pays. */
#include <openssl/crypto.h>

#include "curve/aligned.h"
#include "curve/engine.h"
#include "curve/modp.h"

static bool read_numbers(struct group *group)
{
    const struct curve *curve = group->curve;

    if (curve->family == FAMILY_MODP) {
        modp_read_numbers(group);
        return true;
    }
    equation_init(&group->equation, curve, group->choice.backend);
    group->generator = (struct point){.x = curve->gx, .y = curve->gy};
    group->sizes.order_bits = number_length_vartime(&curve->n);
    group->sizes.scalar_bytes = (group->sizes.order_bits + 7) / 8;
    group->sizes.element_bytes = (number_length_vartime(&group->equation.largest_element) + 7) / 8;
    return modulus_init(&group->order, &curve->n, group->choice.backend);
}

static const struct engine *const *engines_of(const struct group *group)
{
    if (group->choice.backend == BACKEND_CLASSIC)
        return classic_engines;
    switch (group->curve->family) {
    case FAMILY_PRIME:
        return prime_engines;
    case FAMILY_OEF:
        return oef_engines;
    case FAMILY_MODP:
        return modp_engines;
    default:
        return binary_engines;
    }
}

static bool choose_engine(struct group *group)
{
    for (const struct engine *const *next = engines_of(group); *next; next++) {
        if (!backend_includes(group->choice.backend, (*next)->backend))
            continue;
        aligned_free(group->state);
        scratch_reserve_free(group->reserve);
        group->engine = *next;
        group->state = aligned_new_zeroed(group->engine->state_bytes);
        group->reserve = scratch_reserve_new(group->engine->scratch_bytes);
        if (!group->state || !group->reserve)
            return false;
        if (group->engine->setup(group))
            return true;
    }
    return false;
}

struct group *group_new(const struct curve *curve, struct engine_choice choice)
{
    struct group *group = OPENSSL_zalloc(sizeof *group);

    if (!group)
        return NULL;
    group->curve = curve;
    group->choice = choice;
    if (choice.backend == BACKEND_CLASSIC && curve->family == FAMILY_QUADRATIC)
        group->choice.backend = backend_best(); /* no paper has such a field */
    if (!read_numbers(group) || !choose_engine(group)) {
        group_free(group);
        return NULL;
    }
    return group;
}

void group_free(struct group *group)
{
    if (!group)
        return;
    aligned_free(group->table);
    aligned_free(group->state);
    scratch_reserve_free(group->reserve);
    OPENSSL_free(group);
}

const struct curve *group_curve(const struct group *group)
{
    return group->curve;
}

const struct group_sizes *group_sizes(const struct group *group)
{
    return &group->sizes;
}

size_t group_table_bytes(const struct group *group)
{
    return group->table_bytes;
}

enum backend group_backend(const struct group *group)
{
    return group->engine->backend;
}

/* The thread that makes the deciding use builds the table. Others go on without it meanwhile, so
 * nobody waits, and once it stands a use writes no shared memory. */
const void *group_table(struct group *group)
{
    void *table = atomic_load_explicit(&group->table, memory_order_acquire);

    if (table || group->table_bytes == 0 ||
        atomic_fetch_add(&group->uses_without_table, 1) != USES_BEFORE_TABLE)
        return table;
    table = aligned_new_zeroed(group->table_bytes);
    if (!table) {
        group->uses_without_table = 0;
        return NULL;
    }
    group->engine->build_table(group, table);
    atomic_store_explicit(&group->table, table, memory_order_release);
    return table;
}

__attribute__((noinline)) void group_wipe_stack(const struct group *group)
{
    ct_wipe(__builtin_alloca(group->engine->stack_bytes), group->engine->stack_bytes);
}

NEVER_INLINE void multiply_generator(struct group *group, struct point *point,
                                     const struct number *scalar)
{
    uint8_t spacer[64]; /* puts the engine's frames within reach of the wipe */

    group->engine->mul_base(group, group_table(group), point, scalar, true);
    ct_wipe(spacer, sizeof spacer);
}

void group_public_key(struct group *group, struct point *point, const struct number *scalar)
{
    multiply_generator(group, point, scalar);
    group_wipe_stack(group);
    ct_declassify(point, sizeof *point);
}
