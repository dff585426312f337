#include "provider/native/group_key.h"

#include "curve/scheme/ecdh.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/native/signature_der.h"

/* Even in a group of order 3, this many draws give only zeros once in 2^100 times. */
#define DRAWS_MAX 64

/* By the bit's position in enum point_form. */
static const char *const form_names[] = {"uncompressed", "compressed", "hybrid", NULL};

bool group_key_set_domain(struct key *key, struct domain *domain)
{
    as_group_key(key)->group = domain_group(domain);
    key->curve_name = as_group_key(key)->group ? domain->name : NULL;
    return key->curve_name != NULL;
}

void group_key_forget(struct key *key, int selection)
{
    if (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        ct_wipe(&as_group_key(key)->scalar, sizeof(struct number));
}

bool group_key_accepts(const struct key *key, enum refusal refusal)
{
    return refusal == ACCEPTED || FAIL(key->provider, PROV_R_INVALID_KEY, "%s: %s", key->curve_name,
                                       refusal_text(refusal));
}

bool group_key_set_point(struct key *key, struct bytes encoded, unsigned forms)
{
    struct group_key *own = as_group_key(key);
    struct point point;

    if (!group_key_accepts(
            key, group_decode_point(own->group, &point, encoded.data, encoded.size, forms)))
        return false;
    own->point = point;
    key->has_public = true;
    return true;
}

bool group_key_import(struct key *key, const struct key_parts *parts)
{
    struct group_key *own = as_group_key(key);
    const struct bytes scalar = parts->private_half, point = parts->public_half;

    key->has_public = key->has_private = false;
    if ((scalar.data && !group_key_accepts(key, group_decode_scalar(own->group, &own->scalar,
                                                                    scalar.data, scalar.size))) ||
        (point.data && !group_key_set_point(key, point, own->forms)))
        return false;
    if (scalar.data && !point.data)
        group_public_key(own->group, &own->point, &own->scalar);
    key->has_private = scalar.data != NULL;
    key->has_public |= key->has_private;
    return true;
}

bool group_key_generate(struct key *key)
{
    struct group_key *own = as_group_key(key);
    uint8_t seed[SCALAR_SEED_BYTES_MAX];
    bool drawn = false;

    for (unsigned i = 0; i < DRAWS_MAX && !drawn; i++) {
        if (!provider_random(key->provider, seed, group_scalar_seed_bytes(own->group)))
            break;
        drawn = group_scalar_from_seed(own->group, &own->scalar, seed);
    }
    ct_wipe(seed, sizeof seed);
    if (!drawn)
        return FAIL(key->provider, PROV_R_FAILED_TO_GENERATE_KEY,
                    "%s: the random generator gave no usable key", key->curve_name);
    group_public_key(own->group, &own->point, &own->scalar);
    key->has_public = key->has_private = true;
    return true;
}

size_t group_key_export_private(const struct key *key, uint8_t *bytes)
{
    const struct group_key *own = as_group_key(key);

    group_encode_scalar(own->group, bytes, &own->scalar);
    return group_sizes(own->group)->scalar_bytes;
}

size_t group_key_export_public(const struct key *key, uint8_t *bytes, enum public_form form)
{
    const struct group_key *own = as_group_key(key);

    return group_encode_point(own->group, bytes, &own->point,
                              form == PUBLIC_SHARE ? POINT_UNCOMPRESSED : own->form);
}

struct key_sizes group_key_sizes(const struct key *key)
{
    const struct group_sizes *sizes = group_sizes(as_group_key(key)->group);

    return (struct key_sizes){sizes->order_bits, sizes->element_bytes, signature_size_max(sizes)};
}

enum backend group_key_backend(const struct key *key)
{
    return group_backend(as_group_key(key)->group);
}

bool group_key_derive(const struct key *key, const struct key *peer, uint8_t *secret)
{
    const struct group_key *own = as_group_key(key);

    ecdh_derive(own->group, secret, &own->scalar, &as_group_key(peer)->point);
    return true;
}

bool group_key_derive_with_cofactor(const struct key *key, const struct key *peer, uint8_t *secret)
{
    const struct group_key *own = as_group_key(key);

    ecdh_derive_with_cofactor(own->group, secret, &own->scalar, &as_group_key(peer)->point);
    return true;
}

bool group_key_check_pair(const struct key *key)
{
    const struct group_key *own = as_group_key(key);
    struct point expected;

    group_public_key(own->group, &expected, &own->scalar);
    return group_points_equal(own->group, &expected, &own->point) ||
           FAIL(key->provider, PROV_R_INVALID_KEY,
                "%s: the public key does not belong to the private key", key->curve_name);
}

/* Each half was checked on its way in. */
bool group_key_validate(const struct key *key, int selection, ossl_unused int check)
{
    return (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || key_needs_private(key)) &&
           (!(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key_needs_public(key)) &&
           ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != OSSL_KEYMGMT_SELECT_KEYPAIR ||
            group_key_check_pair(key));
}

const char *form_name(enum point_form form)
{
    return form_names[__builtin_ctz(form)];
}

bool group_key_read_form(const struct key *key, const OSSL_PARAM *param, enum point_form *form)
{
    size_t bit;

    if (!param_read_word(key->provider, param, form_names, &bit))
        return false;
    if (!(as_group_key(key)->forms >> bit & 1))
        return FAIL(key->provider, PROV_R_NOT_SUPPORTED, "this key type has no %s points",
                    form_names[bit]);
    *form = (enum point_form)(1U << bit);
    return true;
}
