/* A group's life: choosing its engine, and building its table when that pays. */
#include <openssl/crypto.h>

#include "curve/aligned.h"
#include "curve/encoding.h"

static const struct family_code {
    const struct encoding *encoding;
    const struct engine *const *engines;
    const struct engine *classic; /* NULL if no paper has such a field */
} families[] = {
    [FAMILY_PRIME] = {&sec1_encoding, prime_engines, &classic_prime_engine},
    [FAMILY_OEF] = {&sec1_encoding, oef_engines, &classic_oef_engine},
    [FAMILY_BINARY] = {&sec1_encoding, binary_engines, &classic_binary_engine},
    [FAMILY_QUADRATIC] = {&sec1_encoding, quadratic_engines, NULL},
    [FAMILY_MODP] = {&modp_encoding, modp_engines, &classic_modp_engine},
};

static bool choose_engine(struct group *group, const struct engine *const *engines)
{
    for (const struct engine *const *next = engines; *next; next++) {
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
    const struct family_code *family = &families[curve->family];
    const struct engine *const classic[] = {family->classic, NULL};
    struct group *group = OPENSSL_zalloc(sizeof *group);

    if (!group)
        return NULL;
    if (choice.backend == BACKEND_CLASSIC && !family->classic)
        choice.backend = backend_best();
    group->curve = curve;
    group->choice = choice;
    group->encoding = family->encoding;
    if (!group->encoding->setup(group) ||
        !choose_engine(group, choice.backend == BACKEND_CLASSIC ? classic : family->engines)) {
        group_free(group);
        return NULL;
    }
    return group;
}

void group_free(struct group *group)
{
    if (!group)
        return;
    lazy_table_free(&group->table);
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

static void build_table(const void *owner, void *table)
{
    const struct group *group = owner;

    group->engine->build_table(group, table);
}

const void *group_table(struct group *group)
{
    return lazy_table_use(&group->table, group->table_bytes, build_table, group);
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
