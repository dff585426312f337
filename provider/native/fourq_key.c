#include "provider/native/fourq_key.h"

#include "curve/edwards/fourq.h"
#include "provider/codec/format.h"
#include "provider/core/key_params.h"
#include "provider/core/operations.h"
#include "provider/core/report.h"
#include "provider/native/common_params.h"
#include "provider/native/group_key.h"

static bool signs(const struct key *key)
{
    return key->kind->signature;
}

static bool open_key(struct key *key)
{
    struct native_type *type = as_native_type(key->algorithm);

    key->curve_name = key->algorithm->name;
    as_fourq_key(key)->group =
        provider_edwards_group(key->provider, &type->domain.edwards_group, type->record->edwards);
    return as_fourq_key(key)->group;
}

static void forget(struct key *key, ossl_unused int selection)
{
    if (!key->has_private)
        ct_wipe(&as_fourq_key(key)->secret, sizeof as_fourq_key(key)->secret);
}

static bool lose_halves(struct key *key)
{
    key->has_public = key->has_private = false;
    forget(key, 0);
    return false;
}

/* For a key whose private half has just been written. */
static bool complete_pair(struct key *key)
{
    struct fourq_key *own = as_fourq_key(key);

    if (signs(key) && !schnorrq_expand(own))
        return lose_halves(key);
    fourq_public_key(own->group, &own->point, own->public_half,
                     signs(key) ? own->secret.hash : own->secret.half);
    key->has_public = key->has_private = true;
    return true;
}

/* A generator that is stuck at zero would give the identity. */
static bool generate(struct key *key)
{
    uint8_t *half = as_fourq_key(key)->secret.half, any = 0;

    if (!provider_random(key->provider, half, FOURQ_BYTES))
        return false;
    for (size_t i = 0; i < FOURQ_BYTES; i++)
        any |= half[i];
    if (ct_reveal(ct_is_zero(any)))
        return FAIL(key->provider, PROV_R_FAILED_TO_GENERATE_KEY,
                    "%s: the random generator gave no usable key", key->curve_name);
    return complete_pair(key);
}

/* Key agreement clears the cofactor, so only a key that verifies must lie in the subgroup. */
static bool import_share(struct key *key, struct bytes share)
{
    struct fourq_key *own = as_fourq_key(key);
    struct affine_point point;

    if (!group_key_accepts(key, fourq_decode_vartime(own->group, &point, share.data, share.size)) ||
        (signs(key) && !group_key_accepts(key, schnorrq_check_key_vartime(own->group, &point))))
        return false;
    lose_halves(key);
    own->point = point;
    memcpy(own->public_half, share.data, FOURQ_BYTES);
    key->has_public = true;
    return true;
}

static bool import(struct key *key, const struct key_parts *parts)
{
    const struct bytes private = parts->private_half, public = parts->public_half;
    struct fourq_key *own = as_fourq_key(key);

    if (!private.data)
        return !public.data || import_share(key, public);
    if (private.size != FOURQ_BYTES)
        return FAIL(key->provider, PROV_R_INVALID_KEY_LENGTH,
                    "%s: a private key is an octet string of %d bytes", key->curve_name,
                    FOURQ_BYTES);
    memcpy(own->secret.half, private.data, FOURQ_BYTES);
    if (!complete_pair(key))
        return false;
    if (!public.data ||
        (public.size == FOURQ_BYTES && memcmp(public.data, own->public_half, FOURQ_BYTES) == 0))
        return true;
    lose_halves(key);
    return FAIL(key->provider, PROV_R_INVALID_KEY,
                "%s: the public key does not belong to the private key", key->curve_name);
}

static size_t export_private(const struct key *key, uint8_t *bytes)
{
    memcpy(bytes, as_fourq_key(key)->secret.half, FOURQ_BYTES);
    return FOURQ_BYTES;
}

static size_t export_public(const struct key *key, uint8_t *bytes,
                            ossl_unused enum public_form form)
{
    if (bytes)
        memcpy(bytes, as_fourq_key(key)->public_half, FOURQ_BYTES);
    return FOURQ_BYTES;
}

static struct key_sizes sizes(const struct key *key)
{
    return (struct key_sizes){FOURQ_ORDER_BITS, signs(key) ? 0 : FOURQ_BYTES,
                              signs(key) ? 2 * FOURQ_BYTES : 0};
}

static enum backend backend(const struct key *key)
{
    return edwards_group_backend(as_fourq_key(key)->group);
}

static bool derive(const struct key *key, const struct key *peer, uint8_t *secret)
{
    const struct fourq_key *own = as_fourq_key(key);

    return fourq_derive(own->group, secret, own->secret.half, &as_fourq_key(peer)->point) ||
           FAIL(key->provider, PROV_R_FAILED_DURING_DERIVATION,
                "%s: the result is the identity: the peer's key has a low order, or ours is 0",
                key->curve_name);
}

/* Each half was checked on its way in, and so was a pair. */
static bool validate(const struct key *key, int selection, ossl_unused int check)
{
    return (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || key_needs_private(key)) &&
           (!(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key_needs_public(key));
}

#define GETTABLE(PLAIN, CALL)                                                                      \
    NATIVE_GETTABLE(PLAIN, CALL)                                                                   \
    CALL(utf8_string, OSSL_PKEY_PARAM_MANDATORY_DIGEST,                                            \
         !signs(key) || OSSL_PARAM_set_utf8_string(param, ""))                                     \
    NATIVE_HALVES(PLAIN, CALL)

static const OSSL_PARAM gettable[] = PARAM_LIST(GETTABLE), settable[] = PARAM_LIST(NATIVE_SETTABLE);
static const OSSL_PARAM gen_settable[] = PARAM_LIST(NATIVE_GEN_SETTABLE);

static bool get_params(const struct key *key, OSSL_PARAM params[])
{
    return GET_PARAMS(GETTABLE);
}

static bool set_params(struct key *key, const OSSL_PARAM params[])
{
    return SET_PARAMS(NATIVE_SETTABLE);
}

static bool gen_set_params(struct key *key, const OSSL_PARAM params[])
{
    return SET_PARAMS(NATIVE_GEN_SETTABLE);
}

static int import_params(void *keydata, int selection, const OSSL_PARAM params[])
{
    return import_halves(keydata, selection, params);
}

static bool export_params(ossl_unused const struct key *key, int selection,
                          struct export_list *list)
{
    export_add_parts(list, selection, OSSL_PARAM_OCTET_STRING);
    return true;
}

static const OSSL_PARAM *transferred_types(ossl_unused int selection)
{
    static const OSSL_PARAM list[] = PARAM_LIST(NATIVE_HALVES);

    return list;
}

static const OSSL_DISPATCH keymgmt[] = {
    DISPATCH(KEYMGMT_IMPORT, keymgmt_import, import_params),
    DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, transferred_types),
    DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, transferred_types),
    DISPATCH_END,
};

static const struct fourq_key blank;

#define FOURQ_ENTRIES                                                                              \
    .key_size = sizeof blank, .blank = &blank.key, .open = open_key, .forget = forget,             \
    .generate = generate, .import = import, .import_share = import_share,                          \
    .export_private = export_private, .export_public = export_public, .sizes = sizes,              \
    .backend = backend, .validate = validate, .get_params = get_params, .set_params = set_params,  \
    .gen_set_params = gen_set_params, .export_params = export_params, .gettable = gettable,        \
    .settable = settable, .gen_settable = gen_settable, .keymgmt = keymgmt

const struct key_kind fourq_kind = {FOURQ_ENTRIES, .derive = derive, .exchange = exchange_functions,
                                    .kem = kem_functions};
const struct key_kind schnorrq_kind = {FOURQ_ENTRIES, .signature = schnorrq_functions};

const struct key_format fourq_format = {
    .encoders = {&text_encoder, STANDARD_ENCODERS},
    .decoders = {STANDARD_DECODERS},
    .wraps_private_key = true,
    .claim = claim_or_refuse,
};
