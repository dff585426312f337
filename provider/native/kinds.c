/* The kinds of our own key types whose keys are numbers: on a curve, and in a MODP group. Their
 * pairs always match. */
#include "provider/codec/sec1.h"
#include "provider/core/key_params.h"
#include "provider/core/report.h"
#include "provider/native/common_params.h"
#include "provider/native/ecdsa.h"
#include "provider/native/group_key.h"
#include "provider/native/native.h"
#include "provider/native/registry.h"

static bool open_key(struct key *key)
{
    return group_key_set_domain(key, &as_native_type(key->algorithm)->domain);
}

static bool import(struct key *key, const struct key_parts *parts)
{
    if (group_key_import(key, parts) &&
        (!parts->private_half.data || !parts->public_half.data || group_key_check_pair(key)))
        return true;
    key->has_public = key->has_private = false;
    return false;
}

static bool import_share(struct key *key, struct bytes share)
{
    if (!group_key_set_point(key, share, POINT_UNCOMPRESSED))
        return false;
    key->has_private = false;
    group_key_forget(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
    return true;
}

#define FORM(PLAIN, CALL)                                                                          \
    CALL(utf8_string, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,                                  \
         group_key_read_form(key, param, &as_group_key(key)->form))
#define SETTABLE(PLAIN, CALL) NATIVE_SETTABLE(PLAIN, CALL) FORM(PLAIN, CALL)
#define GEN_SETTABLE(PLAIN, CALL) NATIVE_GEN_SETTABLE(PLAIN, CALL) FORM(PLAIN, CALL)
#define TRANSFERRED(PLAIN, CALL)                                                                   \
    NATIVE_HALVES(PLAIN, CALL)                                                                     \
    CALL(utf8_string, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,                                  \
         !curve_has_points(&record->curve) ||                                                      \
             OSSL_PARAM_set_utf8_string(param, form_name(as_group_key(key)->form)))
#define GETTABLE(PLAIN, CALL)                                                                      \
    NATIVE_GETTABLE(PLAIN, CALL)                                                                   \
    CALL(utf8_string, OSSL_PKEY_PARAM_DEFAULT_DIGEST,                                              \
         !record->digest || OSSL_PARAM_set_utf8_string(param, record->digest))                     \
    TRANSFERRED(PLAIN, CALL)

static const OSSL_PARAM gettable[] = PARAM_LIST(GETTABLE), settable[] = PARAM_LIST(SETTABLE);
static const OSSL_PARAM gen_settable[] = PARAM_LIST(GEN_SETTABLE);

static bool get_params(const struct key *key, OSSL_PARAM params[])
{
    const struct key_type *record = as_native_type(key->algorithm)->record;

    return GET_PARAMS(GETTABLE);
}

static bool set_params(struct key *key, const OSSL_PARAM params[])
{
    return SET_PARAMS(SETTABLE);
}

static bool gen_set_params(struct key *key, const OSSL_PARAM params[])
{
    return SET_PARAMS(GEN_SETTABLE);
}

static int import_params(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct key *key = keydata;

    return SET_PARAMS(FORM) && import_halves(key, selection, params);
}

static bool export_params(ossl_unused const struct key *key, int selection,
                          struct export_list *list)
{
    export_add_parts(list, selection, OSSL_PARAM_OCTET_STRING);
    if (selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS)
        export_add(list, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, OSSL_PARAM_UTF8_STRING);
    return true;
}

static const OSSL_PARAM *transferred_types(ossl_unused int selection)
{
    static const OSSL_PARAM list[] = PARAM_LIST(TRANSFERRED);

    return list;
}

static const OSSL_DISPATCH keymgmt[] = {
    DISPATCH(KEYMGMT_IMPORT, keymgmt_import, import_params),
    DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, transferred_types),
    DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, transferred_types),
    DISPATCH_END,
};

static const struct group_key blank = {.forms = POINT_UNCOMPRESSED | POINT_COMPRESSED,
                                       .form = POINT_UNCOMPRESSED};

#define NATIVE_ENTRIES                                                                             \
    GROUP_KEY_ENTRIES, .key_size = sizeof blank, .blank = &blank.key, .open = open_key,            \
                       .forget = group_key_forget, .import = import, .import_share = import_share, \
                       .get_params = get_params, .set_params = set_params,                         \
                       .gen_set_params = gen_set_params, .export_params = export_params,           \
                       .gettable = gettable, .settable = settable, .gen_settable = gen_settable,   \
                       .keymgmt = keymgmt, .exchange = exchange_functions

static bool identify_signature(const struct key *key, const EVP_MD *digest, OSSL_PARAM *param)
{
    char oid[SIGNATURE_OID_SIZE];

    if (!digest)
        return OSSL_PARAM_set_octet_string(param, "", 0);
    if (!registry_signature_oid(key->algorithm, digest, oid))
        return ecdsa_key_lacks_identifier(key, digest);
    return asn1_answer_algorithm(param, oid);
}

const struct key_kind curve_kind = {
    NATIVE_ENTRIES,
    .sizes = group_key_sizes,
    .validate = group_key_validate,
    .derive_with_cofactor = group_key_derive_with_cofactor,
    .sign = ecdsa_key_sign,
    .verify = ecdsa_key_verify,
    .identify_signature = identify_signature,
    .signature = signature_functions,
    .kem = kem_functions,
};

static void *write_sec1(const struct key *key)
{
    return sec1_write(key, true);
}

const struct key_format curve_format = {
    .encoders = {&text_encoder, STANDARD_ENCODERS},
    .decoders = {STANDARD_DECODERS},
    .private_structure =
        &(const struct private_structure){ASN1_ITEM_ref(ec_private_key), sec1_read, write_sec1},
    .claim = claim_or_refuse,
};

static struct key_sizes modp_sizes(const struct key *key)
{
    size_t size = group_sizes(as_group_key(key)->group)->element_bytes;

    return (struct key_sizes){.bits = 8 * (unsigned)size, .secret = size};
}

/* Only the range of a value was checked on its way in. */
static bool modp_validate(const struct key *key, int selection, int check)
{
    const struct group_key *own = as_group_key(key);
    bool tests_subgroup = selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY &&
                          check == OSSL_KEYMGMT_VALIDATE_FULL_CHECK && key_has(key, selection);

    return (!tests_subgroup ||
            group_key_accepts(key, group_prove_point_vartime(own->group, &own->point))) &&
           group_key_validate(key, selection, check);
}

const struct key_kind modp_kind = {
    NATIVE_ENTRIES,
    .sizes = modp_sizes,
    .validate = modp_validate,
};

const struct key_format modp_format = {
    .encoders = {&text_encoder, STANDARD_ENCODERS},
    .decoders = {STANDARD_DECODERS},
    .claim = claim_or_refuse,
};
