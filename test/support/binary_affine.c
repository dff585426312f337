#include "test/support/binary_affine.h"

#include "curve/scheme/ecdsa.h"

struct affine affine_add(const struct group *group, struct affine p, struct affine q)
{
    const struct gf2m *field = &group->equation.binary;
    struct number rise, run, slope;
    struct affine r = {0};

    if (p.is_identity || q.is_identity)
        return p.is_identity ? q : p;
    gf2m_add(&run, &p.point.x, &q.point.x);
    gf2m_add(&rise, &p.point.y, &q.point.y);
    gf2m_add(&r.point.x, &run, &group->curve->a);
    if (number_is_zero(&run) && number_is_zero(&rise)) {
        gf2m_sqr(&rise, &p.point.x, field);
        gf2m_add(&rise, &rise, &p.point.y);
        run = p.point.x;
    }
    if (number_is_zero(&run))
        return (struct affine){.is_identity = true};
    gf2m_invert(&slope, &run, field);
    gf2m_mul(&slope, &slope, &rise, field);
    gf2m_add(&r.point.x, &r.point.x, &slope);
    gf2m_sqr(&rise, &slope, field);
    gf2m_add(&r.point.x, &r.point.x, &rise);

    gf2m_add(&r.point.y, &p.point.x, &r.point.x);
    gf2m_mul(&r.point.y, &r.point.y, &slope, field);
    gf2m_add(&r.point.y, &r.point.y, &r.point.x);
    gf2m_add(&r.point.y, &r.point.y, &p.point.y);
    return r;
}

struct affine affine_mul(const struct group *group, const struct number *k, const struct point *p)
{
    struct affine r = {.is_identity = true};

    for (unsigned bit = number_length_vartime(k); bit-- > 0;) {
        r = affine_add(group, r, r);
        if (number_bit(k, bit))
            r = affine_add(group, r, (struct affine){.point = *p});
    }
    return r;
}

struct group *tested_group(const struct curve *curve)
{
    struct group *group = group_new(curve, (struct engine_choice){.backend = tested_backend});

    assert_non_null(group);
    assert_int_equal(group_backend(group), tested_backend);
    return group;
}

const void *built_table(struct group *group)
{
    assert_in_range(group->table_bytes, 1, TABLE_BYTES_MAX - 1);
    for (unsigned uses = 0; !group_table(group); uses++)
        assert_true(uses < 100);
    return group_table(group);
}

void assert_multiple_of_generator(struct group *group, const struct number *k,
                                  const struct point *expected)
{
    struct point r[3] = {0};

    group->engine->mul_base(group, built_table(group), &r[0], k, true);
    group->engine->mul_base(group, NULL, &r[1], k, true);
    group->engine->mul(group, &r[2], k, &group->generator);
    for (size_t i = 0; i < 3; i++)
        assert_number_equal(&r[i].x, &expected->x);
    for (size_t i = 0; i < 2; i++)
        assert_number_equal(&r[i].y, &expected->y);
}

void assert_double_multiple(struct group *group, const struct number *u, const struct number *v,
                            const struct point *q, const struct affine *sum)
{
    const void *table = random_word() & 1 ? built_table(group) : NULL;
    const struct number one = {{1}};
    struct number r;

    mod_reduce(&r, sum->point.x.word, NUMBER_WORDS, &group->order);
    assert_int_equal(ecdsa_is_commitment_vartime(group, table, u, v, q, &r), !sum->is_identity);
    mod_add(&r, &r, &one, &group->order);
    assert_false(ecdsa_is_commitment_vartime(group, table, u, v, q, &r));
}
