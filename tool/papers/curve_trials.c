#include "tool/papers/curve_trials.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "curve/catalogue.h"
#include "curve/standard/standard.h"

#define DIGEST_BYTES 32

static const struct number *scalar(const struct curve_inputs *inputs, size_t turn)
{
    return &inputs->scalars[turn % CURVE_INPUTS];
}

static const struct classic_point *point(const struct curve_inputs *inputs, size_t turn)
{
    return &inputs->points[turn % CURVE_INPUTS];
}

static const uint8_t *digest(const struct curve_inputs *inputs, size_t turn)
{
    return (const uint8_t *)scalar(inputs, turn + 1)->word;
}

static bool sign(struct curve_inputs *inputs, struct signature *signature, size_t turn)
{
    return ecdsa_sign(inputs->group, signature, scalar(inputs, 0), scalar(inputs, turn),
                      digest(inputs, turn), DIGEST_BYTES);
}

static bool draw(struct curve_inputs *inputs)
{
    const struct classic_curve *c = inputs->curve;
    uint8_t seed[SCALAR_SEED_BYTES_MAX];

    for (size_t i = 0; i < CURVE_INPUTS; i++)
        if (RAND_bytes(seed, sizeof seed) != 1 ||
            !group_scalar_from_seed(inputs->group, &inputs->scalars[i], seed))
            return false;
    group_public_key(inputs->group, &inputs->key, scalar(inputs, 0));
    for (size_t i = 0; i < SIGNATURES; i++)
        if (!sign(inputs, &inputs->signatures[i], i))
            return false;
    if (c) {
        c->multiply(inputs->points, scalar(inputs, 0), &c->generator, c);
        for (size_t i = 1; i < CURVE_INPUTS; i++)
            c->law->twice(&inputs->points[i], &inputs->points[i - 1], c);
    }
    return true;
}

struct curve_inputs *curve_inputs_new(const char *name, struct engine_choice choice)
{
    const struct key_type *type = catalogue_find(name);
    struct curve_inputs *inputs = OPENSSL_zalloc(sizeof *inputs);

    if (!inputs)
        return NULL;
    inputs->group = group_new(type ? &type->curve : standard_numbers(standard_find(name)), choice);
    if (inputs->group && choice.backend == BACKEND_CLASSIC)
        inputs->curve = classic_curve_of(inputs->group);
    if (inputs->group && draw(inputs))
        return inputs;
    curve_inputs_free(inputs);
    return NULL;
}

void curve_inputs_free(struct curve_inputs *inputs)
{
    if (inputs)
        group_free(inputs->group);
    OPENSSL_free(inputs);
}

bool field_product(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    const struct classic_point *p = point(t->inputs, turn);
    union element r;

    t->mul(&r, &p->x, &p->y, &t->inputs->curve->field);
    return true;
}

bool field_square(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    const struct classic_field *f = &t->inputs->curve->field;
    union element r;

    f->sqr(&r, &point(t->inputs, turn)->x, f);
    return true;
}

bool field_inverse(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    union element r;

    return t->invert(&r, &point(t->inputs, turn)->x, &t->inputs->curve->field);
}

bool point_sum(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    const struct classic_curve *c = t->inputs->curve;
    struct classic_point r;

    c->law->add(&r, point(t->inputs, turn), point(t->inputs, turn + 1), c);
    return !r.is_identity;
}

bool point_double(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    const struct classic_curve *c = t->inputs->curve;
    struct classic_point r;

    c->law->twice(&r, point(t->inputs, turn), c);
    return !r.is_identity;
}

bool generator_multiple(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    const struct classic_curve *c = t->inputs->curve;
    struct classic_point r;

    t->multiply(&r, scalar(t->inputs, turn), &c->generator, c);
    return !r.is_identity;
}

bool fixed_base_multiple(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    struct classic_point r;

    fixed_base_vartime(&r, scalar(t->inputs, turn), t->table, t->inputs->curve);
    return !r.is_identity;
}

bool key_generation(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    struct point key;

    group_public_key(t->inputs->group, &key, scalar(t->inputs, turn));
    return true;
}

bool signing(void *trial, size_t turn)
{
    const struct curve_trial *t = trial;
    struct signature signature;

    return sign(t->inputs, &signature, turn);
}

bool verification(void *trial, size_t turn)
{
    struct curve_inputs *inputs = ((struct curve_trial *)trial)->inputs;

    turn %= SIGNATURES;
    return ecdsa_verify_vartime(inputs->group, &inputs->signatures[turn], &inputs->key,
                                digest(inputs, turn), DIGEST_BYTES);
}

bool signing_and_verification(void *trial, size_t turn)
{
    return signing(trial, turn) && verification(trial, turn);
}
