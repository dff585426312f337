/* The decoders, from DER. The default provider's do PEM and decryption first. A key type's decoder
 * has its domain as context, and claims only its own OID; those of `EC` have the provider. */
#include <stdio.h>

#include <openssl/err.h>

#include "provider/algorithms.h"
#include "provider/core/keymgmt.h"
#include "provider/core/report.h"
#include "provider/ec/files.h"
#include "provider/ec/keymgmt.h"

static bool read_own(struct domain *domain, const struct key_file *file, struct key **key)
{
    if (file->is_malformed)
        return FAIL(domain->provider, PROV_R_BAD_ENCODING, "%s: the key in the file is malformed",
                    domain->name);
    if (file->parameters || file->inner_parameters)
        return FAIL(domain->provider, PROV_R_BAD_ENCODING,
                    "%s: the file has parameters, and this key type takes none", domain->name);
    *key = key_new_in(domain);
    return *key && key_set_parts(*key, &file->parts);
}

/* OSSL_STORE, through which the `openssl` command reads keys, replaces a decoder's error with
 * "unsupported". So the reason for a refusal goes to stderr too, unless `is_told` is set. */
static bool claim_own(struct domain *domain, const struct key_file *file, struct key **key,
                      atomic_flag *is_told)
{
    const char *reason;

    if (strcmp(file->algorithm, domain->oid) != 0 || read_own(domain, file, key))
        return true;
    if (ERR_GET_LIB(ERR_peek_last_error_data(&reason, NULL)) == ERR_LIB_PROV &&
        !atomic_flag_test_and_set(is_told))
        fprintf(stderr, "%s\n", reason);
    return false;
}

static bool claim_own_private(void *domain, const struct key_file *file, struct key **key)
{
    return claim_own(domain, file, key, &(atomic_flag)ATOMIC_FLAG_INIT);
}

/* Public keys come from peers, who must not be able to fill a server's log. */
static bool claim_own_public(void *domain, const struct key_file *file, struct key **key)
{
    static atomic_flag is_told = ATOMIC_FLAG_INIT;

    return claim_own(domain, file, key, &is_told);
}

static struct decoding own_decoding(struct domain *domain, enum structure structure)
{
    return (struct decoding){domain->provider, structure, !curve_has_points(domain->curve),
                             structure == PUBLIC_KEY_INFO ? claim_own_public : claim_own_private,
                             domain};
}

static struct decoding ec_decoding(struct provider *provider, enum structure structure)
{
    return (struct decoding){provider, structure, false, ec_claim_key_file, provider};
}

static void *ec_newctx(void *provctx)
{
    return provctx;
}

static void freectx(void *context)
{
    (void)context;
}

/* For when OpenSSL wants the key in another provider. */
static int export_object(void *context, const void *reference, size_t size, OSSL_CALLBACK *callback,
                         void *argument)
{
    (void)context;
    if (size != sizeof(struct key *))
        return 0;
    struct key *key = *(struct key *const *)reference;
    return (key_is_ec(key) ? ec_export : keymgmt_export)(key, OSSL_KEYMGMT_SELECT_ALL, callback,
                                                         argument);
}

/* The first entry is for `EC`. A key type's table starts after it, and gets its own. */
#define DEFINE_DECODER(name, describe, STRUCTURE, selects)                                         \
    static int decode_##name(void *context, OSSL_CORE_BIO *in, int selection,                      \
                             OSSL_CALLBACK *callback, void *argument,                              \
                             OSSL_PASSPHRASE_CALLBACK *passphrase, void *passphrase_argument)      \
    {                                                                                              \
        const struct decoding decoding = describe(context, STRUCTURE);                             \
                                                                                                   \
        (void)passphrase;                                                                          \
        (void)passphrase_argument;                                                                 \
        return key_file_decode(&decoding, in, selection, callback, argument);                      \
    }                                                                                              \
    static const OSSL_DISPATCH name[] = {                                                          \
        DISPATCH(DECODER_NEWCTX, decoder_newctx, ec_newctx),                                       \
        DISPATCH(DECODER_FREECTX, decoder_freectx, freectx),                                       \
        DISPATCH(DECODER_DOES_SELECTION, decoder_does_selection, selects),                         \
        DISPATCH(DECODER_DECODE, decoder_decode, decode_##name),                                   \
        DISPATCH(DECODER_EXPORT_OBJECT, decoder_export_object, export_object),                     \
        DISPATCH_END,                                                                              \
    }

DEFINE_DECODER(own_private, own_decoding, PRIVATE_KEY_INFO, selects_private_key);
DEFINE_DECODER(own_public, own_decoding, PUBLIC_KEY_INFO, selects_public_key);
DEFINE_DECODER(ec_private, ec_decoding, PRIVATE_KEY_INFO, selects_private_key);
DEFINE_DECODER(ec_public, ec_decoding, PUBLIC_KEY_INFO, selects_public_key);
DEFINE_DECODER(ec_specific, ec_decoding, TYPE_SPECIFIC, selects_type_specific);

#define FROM_DER PROVIDER_PROPERTY ",input=der,structure="

const struct codec decoders[KEY_TYPE_DECODERS + 1] = {
    {.properties = FROM_DER "PrivateKeyInfo", .functions = own_private + 1},
    {.properties = FROM_DER "SubjectPublicKeyInfo", .functions = own_public + 1},
};

const struct codec ec_decoders[DECODERS_MAX + 1] = {
    {.properties = FROM_DER "PrivateKeyInfo", .functions = ec_private},
    {.properties = FROM_DER "SubjectPublicKeyInfo", .functions = ec_public},
    {.properties = FROM_DER "type-specific", .functions = ec_specific},
    {.properties = FROM_DER "ec", .functions = ec_specific, .is_for_own_curves_only = true},
};
