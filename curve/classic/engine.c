/* The classic-vartime backend: each group by the method of the paper that its field comes from. */
#include "curve/engine.h"
#include "curve/classic/law.h"

#define STACK_BYTES ((size_t)10 * 1024)

static void load_vartime(struct classic_point *r, const struct point *point,
                         const struct classic_curve *c)
{
    r->is_identity = false;
    c->field.from_number(&r->x, &point->x, &c->field);
    c->field.from_number(&r->y, &point->y, &c->field);
    r->z = c->one;
}

/* Makes p affine. The identity gives zeros. */
static void store_vartime(struct point *r, struct classic_point *p, const struct classic_curve *c)
{
    r->x = r->y = (struct number){0};
    if (p->is_identity)
        return;
    if (c->law->make_affine)
        c->law->make_affine(p, c);
    c->field.to_number(&r->x, &p->x, &c->field);
    c->field.to_number(&r->y, &p->y, &c->field);
}

/* Brings the curve into its field. */
static void load_curve_vartime(struct classic_curve *c, const struct group *group)
{
    const struct classic_field *f = &c->field;
    union element a_plus_3;

    c->group = group;
    f->from_number(&c->one, &(const struct number){{1}}, f);
    f->from_number(&c->a, &group->curve->a, f);
    f->from_number(&c->b, &group->curve->b, f);
    triple_vartime(&a_plus_3, &c->one, f);
    f->add(&a_plus_3, &a_plus_3, &c->a, f);
    c->a_is_minus_3 = is_zero_vartime(&a_plus_3, f);
    load_vartime(&c->generator, &group->generator, c);
    c->order_bits = group->sizes.order_bits;
}

/* Lehtinen, Fernandes or Kuliyev. */
static bool prime_setup_vartime(struct group *group)
{
    struct classic_curve *c = group->state;
    enum classic_method method = group->choice.classic_method;

    if (!classic_prime_field_vartime(&c->field, &group->curve->p, method))
        return false;
    load_curve_vartime(c, group);
    c->law = method == CLASSIC_KULIYEV ? &homogeneous_law : &jacobian_law;
    c->multiply = method == CLASSIC_KULIYEV ? double_and_add_vartime : signed_digit_vartime;
    return true;
}

/* Bailey. */
static bool oef_setup_vartime(struct group *group)
{
    const struct curve *curve = group->curve;
    struct classic_curve *c = group->state;

    classic_oef_vartime(&c->field, curve->p.word[0], curve->degree, curve->omega);
    load_curve_vartime(c, group);
    c->law = &affine_law;
    c->multiply =
        base_phi_init_vartime(c, &curve->h) ? base_phi_vartime : sliding_window_naf_vartime;
    return true;
}

/* Schroeppel. */
static bool binary_setup_vartime(struct group *group)
{
    struct classic_curve *c = group->state;

    classic_binary_field_vartime(&c->field, group->curve->poly);
    load_curve_vartime(c, group);
    c->law = &binary_affine_law;
    c->multiply = double_and_add_vartime;
    group->table_bytes = fixed_base_table_size_vartime(c) * sizeof(struct classic_point);
    return true;
}

struct classic_curve *classic_curve_of(struct group *group)
{
    return group->state;
}

/* Not by the curve's own method: base-phi is right only inside the subgroup. */
static bool order_divides_n_vartime(const struct group *group, const struct point *point)
{
    struct classic_point p, product;

    load_vartime(&p, point, group->state);
    signed_digit_vartime(&product, &group->order.value, &p, group->state);
    return product.is_identity;
}

static void build_table_vartime(const struct group *group, void *table)
{
    fixed_base_tabulate_vartime(table, group->state);
}

static void times_generator_vartime(struct classic_point *r, const struct number *k,
                                    const void *table, const struct classic_curve *c)
{
    if (table)
        fixed_base_vartime(r, k, table, c);
    else
        c->multiply(r, k, &c->generator, c);
}

static void times_point_vartime(struct classic_point *r, const struct number *k,
                                const struct point *point, const struct classic_curve *c)
{
    struct classic_point p;

    load_vartime(&p, point, c);
    c->multiply(r, k, &p, c);
}

static void mul_base_vartime(const struct group *group, const void *table, struct point *r,
                             const struct number *k, bool with_y)
{
    struct classic_point product;

    (void)with_y;
    times_generator_vartime(&product, k, table, group->state);
    store_vartime(r, &product, group->state);
}

static void mul_vartime(const struct group *group, struct point *r, const struct number *k,
                        const struct point *point)
{
    struct classic_point product;

    times_point_vartime(&product, k, point, group->state);
    store_vartime(r, &product, group->state);
}

/* Two multiplications and an addition, as in Kuliyev's chapter 6. */
static bool mul_double_vartime(const struct group *group, const void *table, struct point *r,
                               const struct number *u, const struct number *v,
                               const struct point *point, const struct guesses *guesses)
{
    const struct classic_curve *c = group->state;
    struct classic_point sum, term;

    (void)guesses;
    times_generator_vartime(&sum, u, table, c);
    times_point_vartime(&term, v, point, c);
    c->law->add(&sum, &sum, &term, c);
    store_vartime(r, &sum, c);
    return !sum.is_identity;
}

#define DEFINE_ENGINE(family)                                                                      \
    const struct engine classic_##family##_engine = {                                              \
        .backend = BACKEND_CLASSIC,                                                                \
        .state_bytes = sizeof(struct classic_curve),                                               \
        .stack_bytes = STACK_BYTES,                                                                \
        .scratch_bytes = OEF_DEGREE_MAX * sizeof(struct classic_point),                            \
        .setup = family##_setup_vartime,                                                           \
        .order_divides_n_vartime = order_divides_n_vartime,                                        \
        .is_in_subgroup_vartime = order_divides_n_vartime,                                         \
        .build_table = build_table_vartime,                                                        \
        .mul_base = mul_base_vartime,                                                              \
        .mul = mul_vartime,                                                                        \
        .mul_double_vartime = mul_double_vartime,                                                  \
    }

DEFINE_ENGINE(prime);
DEFINE_ENGINE(oef);
DEFINE_ENGINE(binary);

static bool modp_setup_vartime(struct group *group)
{
    return montgomery_init_vartime(group->state, group->safe_prime, RESIDUE_WORDS);
}

static void modp_power_vartime(const struct group *group, struct point *r, const struct number *k,
                               const struct point *point)
{
    montgomery_power_vartime(r->residue, point->residue, k->word, NUMBER_WORDS, group->state);
}

static bool modp_is_in_subgroup_vartime(const struct group *group, const struct point *point)
{
    uint64_t order[RESIDUE_WORDS], power[RESIDUE_WORDS] = {0};

    words_shift_right(order, group->safe_prime, 1, RESIDUE_WORDS);
    montgomery_power_vartime(power, point->residue, order, RESIDUE_WORDS, group->state);
    return integer_is_word_vartime(power, 1, RESIDUE_WORDS);
}

const struct engine classic_modp_engine = {
    .backend = BACKEND_CLASSIC,
    .state_bytes = sizeof(struct montgomery_divisor),
    .stack_bytes = STACK_BYTES,
    .setup = modp_setup_vartime,
    .order_divides_n_vartime = modp_is_in_subgroup_vartime,
    .mul_base = modp_power_of_generator,
    .mul = modp_power_vartime,
};
