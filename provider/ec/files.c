#include "provider/ec/files.h"

#include "provider/core/delegate.h"
#include "provider/core/report.h"
#include "provider/ec/ecparameters.h"
#include "provider/ec/keymgmt.h"
#include "provider/ec/options.h"

/* What a certificate has. This way is quicker than OpenSSL's own decoder. */
static struct key *read_for_default(struct domain *domain, const struct key_parts *parts)
{
    struct key *key = ec_wrap(domain->provider, domain, delegate_generate(domain, false));
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(parts->public_bytes ? OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY : NULL,
                                (void *)parts->public_bytes, parts->public_size),
        OSSL_PARAM_END,
    };

    if (key && ec_set_params(key, params))
        return key;
    key_free(key);
    return NULL;
}

/* We take even a key that OpenSSL will compute with, which it would copy to us at its first use. */
static struct key *read_key(struct domain *domain, const struct key_options *options,
                            const struct key_parts *parts)
{
    if (domain->is_delegated && !options->is_explicit && !parts->private_bytes)
        return read_for_default(domain, parts);

    struct key *key = key_new_in(domain);
    if (key && key_set_parts(key, parts)) {
        key->options = *options;
        key->options.omits_public = parts->private_bytes && !parts->public_bytes;
        if (parts->public_bytes)
            ec_keep_form(key, parts->public_bytes[0]);
        if (!domain->is_delegated || ec_hand_over(key, delegate_copy(key, OSSL_KEYMGMT_SELECT_ALL)))
            return key;
    }
    key_free(key);
    return NULL;
}

bool ec_claim_key_file(void *context, const struct key_file *file, struct key **key)
{
    const struct key_parts *parts = &file->parts;
    struct key_options options;

    if (strcmp(file->algorithm, OID_EC_PUBLIC_KEY) != 0 || file->is_malformed ||
        !file->parameters ||
        (file->inner_parameters && ASN1_TYPE_cmp(file->parameters, file->inner_parameters) != 0))
        return true;

    struct domain *domain = ec_parameters_read(context, file->parameters, &options);
    if (!domain)
        return true;
    /* A curve's name alone is a template, and OpenSSL generates in the provider that holds that.
     * It must not be us if the caller's query forbids it, and we are never told that query. */
    if (!parts->private_bytes && !parts->public_bytes && !options.is_explicit &&
        ec_group_is_openssls(domain))
        return true;

    ERR_set_mark();
    *key = read_key(domain, &options, parts);
    if (*key || !ec_group_is_openssls(domain)) {
        ERR_clear_last_mark();
        return *key != NULL;
    }
    ERR_pop_to_mark();
    return !parts->public_bytes || ec_admits_point(domain, parts->public_bytes, parts->public_size);
}
