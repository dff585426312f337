/* Any provider of `EC` but OpenSSL's default one is there for a reason that speed does not
 * outweigh: it keeps keys in hardware, or is validated. Nothing here makes or uses a key. */
#include <openssl/core_dispatch.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <string.h>
#include <strings.h>

#include "tool/doctor/patient.h"

#define PROPERTIES_SIZE 256
#define ADVICE "hardware-keys.md in the documentation"

struct contest {
    struct patient *patient;
    const OSSL_PROVIDER *maker, *signer; /* whose `EC` and `ECDSA` programs get; may be NULL */
    bool rival_makes;
};

/* Whether a list has the item, in any case. */
static bool lists(const char *list, const char *separators, const char *item)
{
    while (*list) {
        size_t length = strcspn(list, separators);

        if (length == strlen(item) && strncasecmp(list, item, length) == 0)
            return true;
        list += length + strspn(list + length, separators);
    }
    return false;
}

/* Asks the provider itself, since a fetch would go by the default properties too. */
static bool offers_ec(const OSSL_PROVIDER *provider, char properties[PROPERTIES_SIZE])
{
    const OSSL_ALGORITHM *all = OSSL_PROVIDER_query_operation(provider, OSSL_OP_KEYMGMT, &(int){0});
    bool found = false;

    if (!all)
        return false;
    for (const OSSL_ALGORITHM *one = all; one->algorithm_names && !found; one++) {
        found = lists(one->algorithm_names, ":", "EC") ||
                lists(one->algorithm_names, ":", "id-ecPublicKey");
        snprintf(properties, PROPERTIES_SIZE, "%s",
                 one->property_definition ? one->property_definition : "");
    }
    OSSL_PROVIDER_unquery_operation(provider, OSSL_OP_KEYMGMT, all);
    return found;
}

static void judge(struct contest *contest, const OSSL_PROVIDER *rival, const char *properties)
{
    struct patient *patient = contest->patient;
    const char *name = OSSL_PROVIDER_get0_name(rival);
    bool is_fips = lists(properties, ", ", "fips=yes") || lists(properties, ", ", "fips");

    if (contest->maker == rival) {
        contest->rival_makes = true;
        problem(
            patient, "replace_ec is on, but programs get the EC of %s: remove replace_ec%s", name,
            is_fips ? ", since curvesmith is not validated" : ", or see " ADVICE " for using both");
    }
    if (contest->maker != patient->provider)
        return;
    if (is_fips)
        warning(patient,
                "curvesmith outranks %s, so EC leaves the FIPS module: remove replace_ec where "
                "validated code is required",
                name);
    else if (contest->signer != rival)
        warning(patient,
                "curvesmith outranks %s, which may hold keys: new EC keys will be software keys, "
                "and its own may fail to sign. Make keys with -propquery '%s', try a signature, "
                "and if that fails see " ADVICE,
                name, properties);
    else
        printf("signatures: %s first; for a new key in it, give -propquery '%s'. Software keys of "
               "a kind that it knows may fail to sign: see " ADVICE "\n",
               name, properties);
}

static int examine_rival(OSSL_PROVIDER *provider, void *argument)
{
    struct contest *contest = argument;
    char properties[PROPERTIES_SIZE];

    if (provider != contest->patient->provider &&
        strcmp(OSSL_PROVIDER_get0_name(provider), "default") != 0 &&
        offers_ec(provider, properties))
        judge(contest, provider, properties);
    return 1;
}

void examine_rivals(struct patient *patient)
{
    EVP_KEYMGMT *ec = EVP_KEYMGMT_fetch(patient->libctx, "EC", NULL);
    EVP_SIGNATURE *ecdsa = EVP_SIGNATURE_fetch(patient->libctx, "ECDSA", NULL);
    struct contest contest = {.patient = patient,
                              .maker = ec ? EVP_KEYMGMT_get0_provider(ec) : NULL,
                              .signer = ecdsa ? EVP_SIGNATURE_get0_provider(ecdsa) : NULL};

    OSSL_PROVIDER_do_all(patient->libctx, examine_rival, &contest);
    if (contest.maker != patient->provider && !contest.rival_makes)
        problem(patient, "replace_ec is on, but programs get another provider's EC: add "
                         "default_properties = ?provider=curvesmith to the alg_section");
    EVP_SIGNATURE_free(ecdsa);
    EVP_KEYMGMT_free(ec);
}
