#include "provider/core/key.h"

#include "provider/core/delegate.h"
#include "provider/core/report.h"

/* Even in a group of order 3, this many draws give only zeros once in 2^100 times. */
#define DRAWS_MAX 64

struct counted_key {
    struct key key;
    atomic_uint holds;
};

struct key *key_new(struct provider *provider)
{
    struct counted_key *counted = OPENSSL_zalloc(sizeof *counted);

    if (!counted)
        return NULL;
    counted->key.provider = provider;
    counted->key.options = KEY_DEFAULT_OPTIONS;
    return &counted->key;
}

struct key *key_new_in(struct domain *domain)
{
    struct key *key = key_new(domain->provider);

    if (key && key_set_domain(key, domain))
        return key;
    key_free(key);
    return NULL;
}

void key_drop_delegate(struct key *key)
{
    delegate_free(key->provider, key->delegate);
    key->delegate = NULL;
}

struct key *key_hold(struct key *key)
{
    if (key)
        atomic_fetch_add_explicit(&((struct counted_key *)key)->holds, 1, memory_order_relaxed);
    return key;
}

void key_free(struct key *key)
{
    struct counted_key *counted = (struct counted_key *)key;

    if (!key || atomic_fetch_sub_explicit(&counted->holds, 1, memory_order_acq_rel) > 0)
        return;
    key_drop_delegate(key);
    OPENSSL_clear_free(counted, sizeof *counted);
}

bool key_set_domain(struct key *key, struct domain *domain)
{
    struct group *group = domain_group(domain);

    if (!group)
        return false;
    key->domain = domain;
    key->group = group;
    key->has_public = key->has_private = false;
    ct_wipe(&key->scalar, sizeof key->scalar);
    return true;
}

unsigned key_forms(const struct key *key)
{
    return POINT_UNCOMPRESSED | POINT_COMPRESSED | (key_is_ec(key) ? POINT_HYBRID : 0);
}

static bool is_accepted(const struct key *key, enum refusal refusal)
{
    return refusal == ACCEPTED || FAIL(key->provider, PROV_R_INVALID_KEY, "%s: %s",
                                       key->domain->name, refusal_text(refusal));
}

bool key_read_point(const struct key *key, struct point *point, const uint8_t *bytes, size_t size,
                    unsigned forms)
{
    return is_accepted(key, group_decode_point(key->group, point, bytes, size, forms));
}

static bool read_parts(struct key *key, const struct key_parts *parts)
{
    key->has_private = parts->private_bytes != NULL;
    key->has_public = key->has_private || parts->public_bytes;
    if (key->has_private &&
        !is_accepted(key, group_decode_scalar(key->group, &key->scalar, parts->private_bytes,
                                              parts->private_size)))
        return false;
    if (parts->public_bytes)
        return key_read_point(key, &key->point, parts->public_bytes, parts->public_size,
                              key_forms(key)) &&
               (!key->has_private || key_is_ec(key) || key_check_pair(key));
    if (key->has_private)
        group_public_key(key->group, &key->point, &key->scalar);
    return true;
}

bool key_set_parts(struct key *key, const struct key_parts *parts)
{
    if (read_parts(key, parts))
        return true;
    key->has_public = key->has_private = false;
    return false;
}

bool key_generate(struct key *key)
{
    uint8_t seed[SCALAR_SEED_BYTES_MAX];
    bool drawn = false;

    for (unsigned i = 0; i < DRAWS_MAX && !drawn; i++) {
        if (!provider_random(key->provider, seed, group_scalar_seed_bytes(key->group)))
            break;
        drawn = group_scalar_from_seed(key->group, &key->scalar, seed);
    }
    ct_wipe(seed, sizeof seed);
    if (!drawn)
        return FAIL(key->provider, PROV_R_FAILED_TO_GENERATE_KEY,
                    "%s: the random generator gave no usable key", key->domain->name);
    group_public_key(key->group, &key->point, &key->scalar);
    key->has_public = key->has_private = true;
    return true;
}

bool key_check_pair(const struct key *key)
{
    struct point expected;

    group_public_key(key->group, &expected, &key->scalar);
    return group_points_equal(key->group, &expected, &key->point) ||
           FAIL(key->provider, PROV_R_INVALID_KEY,
                "%s: the public key does not belong to the private key", key->domain->name);
}

bool key_needs_private(const struct key *key)
{
    return key->has_private ||
           FAIL(key->provider, PROV_R_NOT_A_PRIVATE_KEY, "this needs a private key");
}

bool key_needs_public(const struct key *key)
{
    return key->has_public ||
           FAIL(key->provider, PROV_R_NOT_A_PUBLIC_KEY, "this needs a public key");
}

size_t key_encode_public(const struct key *key, uint8_t *bytes)
{
    return group_encode_point(key->group, bytes, &key->point, key->options.form);
}

void key_trace(const struct key *key, const char *operation)
{
    if (key->provider->trace)
        report_operation(operation, key->domain->name, backend_name(group_backend(key->group)));
}
