/* What an engine gives to a group, and may read of it. Only curve/ and its tests include this. */
#ifndef CURVE_ENGINE_H
#define CURVE_ENGINE_H

#include "curve/equation.h"
#include "curve/lazy_table.h"
#include "curve/scratch.h"
#include "field/prime/modulus.h"

/* Coordinates, in range. Each costs a product to try, so with more an inversion is cheaper. */
#define GUESSES_LOG2 4
struct guesses {
    size_t count;
    struct number x[1 << GUESSES_LOG2];
};

/* Scalar multiplication for one kind of field, size and instruction set. Unless an entry says
 * otherwise, points lie in the subgroup and scalars in 1..n-1, however small n is. `table` is NULL
 * until the group has been used enough to build it. Secrets left on the stack are wiped by the
 * caller, to a depth of `stack_bytes`. Tables go into `scratch_bytes` from scratch_take(), which
 * keeps an entry within some 10 KB of stack. */
struct engine {
    enum backend backend;
    size_t state_bytes, stack_bytes, scratch_bytes;

    /* Fills group->state, which is zeroed, and sets group->table_bytes. False if this engine does
     * not serve the curve; the next one is then tried, so refuse cheaply. */
    bool (*setup)(struct group *group);

    /* Whether n * point is the identity, for any point of the curve and any odd n. */
    bool (*order_divides_n_vartime)(const struct group *group, const struct point *point);

    /* The same, but it may trust h. Not called when h = 1. */
    bool (*is_in_subgroup_vartime)(const struct group *group, const struct point *point);

    /* Fills group->table_bytes bytes with multiples of G. Not called if that is 0. */
    void (*build_table)(const struct group *group, void *table);

    /* r = k * G. Only x is needed unless `with_y`. */
    void (*mul_base)(const struct group *group, const void *table, struct point *r,
                     const struct number *k, bool with_y);

    /* x of r = x of k * point. */
    void (*mul)(const struct group *group, struct point *r, const struct number *k,
                const struct point *point);

    /* x of r = x of u * G + v * point, where u may be 0. False if that is the identity. If there
     * are guesses it may be false too when x is none of them, which saves an inversion. */
    bool (*mul_double_vartime)(const struct group *group, const void *table, struct point *r,
                               const struct number *u, const struct number *v,
                               const struct point *point, const struct guesses *guesses);
};

struct group {
    const struct curve *curve;
    const struct encoding *encoding;
    const struct engine *engine;
    struct engine_choice choice;
    struct group_sizes sizes;

    /* What follows from the record. The encoding fills it in before an engine's set-up. */
    struct point generator;
    struct modulus order;
    union {
        struct equation equation;
        uint64_t safe_prime[RESIDUE_WORDS];
    };

    void *state; /* the engine's, aligned to 64 bytes */
    struct scratch_reserve *reserve;
    size_t table_bytes;
    struct lazy_table table;
};

/* The engines of each family, best first, ending with NULL. A group takes the first that accepts
 * its curve, among those of its backend or a lower one. */
extern const struct engine *const prime_engines[];
extern const struct engine *const oef_engines[];
extern const struct engine *const binary_engines[];
extern const struct engine *const quadratic_engines[];
extern const struct engine *const modp_engines[];

/* BACKEND_CLASSIC, for each family of the papers. */
extern const struct engine classic_prime_engine, classic_oef_engine, classic_binary_engine,
    classic_modp_engine;

/* A MODP engine's mul_base, by way of its mul. */
void modp_power_of_generator(const struct group *group, const void *table, struct point *r,
                             const struct number *k, bool with_y);

/* Counts a use of G, and returns the table once that has paid for it. */
const void *group_table(struct group *group);

/* Erases what the caller's last call left on the stack, to the engine's depth, but for a few words
 * at the top, where this function has its own frame. So that call goes to a function that stays
 * out of line and wipes its own variables, and never straight to an engine. */
void group_wipe_stack(const struct group *group);

#endif
