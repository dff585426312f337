#include "provider/algorithms.h"

#include <assert.h>
#include <stdio.h>

#include <openssl/decoder.h>
#include <openssl/err.h>

#include "provider/ec/groups.h"

#define EC_NAMES "EC:id-ecPublicKey:1.2.840.10045.2.1"
#define EC_DESCRIPTION "OpenSSL EC implementation" /* which programs show for a key */
#define LIST_SIZE(per_type) ((KEY_TYPES_MAX + 1) * (per_type) + 1) /* with `EC`, and the end */
#define KEYMGMT_FUNCTIONS_MAX 24
#define DECODER_FUNCTIONS_MAX 6

struct key_type_tables {
    char names[2 * CURVE_NAME_SIZE];
    OSSL_DISPATCH keymgmt[KEYMGMT_FUNCTIONS_MAX];
    OSSL_DISPATCH decoders[KEY_TYPE_DECODERS][DECODER_FUNCTIONS_MAX];
};

struct algorithms {
    OSSL_ALGORITHM keymgmt[LIST_SIZE(1)], exchange[LIST_SIZE(1)], signature[LIST_SIZE(1)],
        kem[LIST_SIZE(1)], encoders[LIST_SIZE(ENCODERS_MAX)], decoders[LIST_SIZE(DECODERS_MAX)];
    atomic_bool has_waited, is_waiting; /* see decoders_last() */
    pthread_t waiter;
    struct key_type_tables types[];
};

/* OpenSSL does not tell a constructor which of our algorithms it was fetched as. So each place in
 * provider->types has its own three, numbered in octal. */
#define EIGHT_SLOTS(X, high)                                                                       \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define ALL_SLOTS(X)                                                                               \
    EIGHT_SLOTS(X, 00)                                                                             \
    EIGHT_SLOTS(X, 01)                                                                             \
    EIGHT_SLOTS(X, 02)                                                                             \
    EIGHT_SLOTS(X, 03) EIGHT_SLOTS(X, 04) EIGHT_SLOTS(X, 05) EIGHT_SLOTS(X, 06) EIGHT_SLOTS(X, 07)

#define DEFINE_CONSTRUCTORS(slot)                                                                  \
    static void *domain_##slot(void *provctx)                                                      \
    {                                                                                              \
        return &((struct provider *)provctx)->types[slot];                                         \
    }                                                                                              \
    static void *new_##slot(void *provctx)                                                         \
    {                                                                                              \
        return keymgmt_new(domain_##slot(provctx));                                                \
    }                                                                                              \
    static void *gen_init_##slot(void *provctx, int selection, const OSSL_PARAM params[])          \
    {                                                                                              \
        return keymgmt_gen_init(domain_##slot(provctx), selection, params);                        \
    }
#define LIST_CONSTRUCTORS(slot)                                                                    \
    {{DISPATCH(KEYMGMT_NEW, keymgmt_new, new_##slot),                                              \
      DISPATCH(KEYMGMT_GEN_INIT, keymgmt_gen_init, gen_init_##slot)},                              \
     DISPATCH(DECODER_NEWCTX, decoder_newctx, domain_##slot)},

ALL_SLOTS(DEFINE_CONSTRUCTORS)

static const struct {
    OSSL_DISPATCH keymgmt[2], decoder;
} constructors[] = {ALL_SLOTS(LIST_CONSTRUCTORS)};

_Static_assert(COUNT_OF(constructors) == KEY_TYPES_MAX, "a set of constructors for each key type");

/* table = `count` entries of one key type's own, then the shared ones. */
static void join(OSSL_DISPATCH *table, size_t room, const OSSL_DISPATCH *own, size_t count,
                 const OSSL_DISPATCH *shared)
{
    memcpy(table, own, count * sizeof *own);
    while (shared->function_id != 0 && count < room - 1)
        table[count++] = *shared++;
    assert(shared->function_id == 0);
}

/* The next free place in each list. */
struct ends {
    OSSL_ALGORITHM *keymgmt, *exchange, *signature, *kem, *encoders, *decoders;
};

static OSSL_ALGORITHM algorithm(const char *names, const OSSL_DISPATCH *functions)
{
    return (OSSL_ALGORITHM){names, PROVIDER_PROPERTY, functions, NULL};
}

static OSSL_ALGORITHM codec_algorithm(const char *names, const struct codec *codec)
{
    return (OSSL_ALGORITHM){names, codec->properties, codec->functions, NULL};
}

/* The names leave out the OID: from 3.5 on, OpenSSL would cut it short and merge our key types. */
static void list_key_type(struct ends *ends, const struct domain *domain, size_t slot,
                          struct key_type_tables *tables)
{
    snprintf(tables->names, sizeof tables->names, "%s%s%s", domain->name,
             domain->speed_alias ? ":" : "", domain->speed_alias ? domain->speed_alias : "");
    join(tables->keymgmt, KEYMGMT_FUNCTIONS_MAX, constructors[slot].keymgmt, 2, keymgmt_functions);
    *ends->keymgmt++ = algorithm(tables->names, tables->keymgmt);
    *ends->exchange++ = algorithm(domain->name, exchange_functions);
    if (domain->type->digest) {
        *ends->signature++ = algorithm(domain->name, signature_functions);
        *ends->kem++ = algorithm(domain->name, kem_functions);
    }
    for (const struct codec *encoder = encoders; encoder->properties; encoder++)
        if (!encoder->is_for_ec_only)
            *ends->encoders++ = codec_algorithm(domain->name, encoder);
    for (size_t i = 0; i < KEY_TYPE_DECODERS; i++) {
        struct codec decoder = {.properties = decoders[i].properties,
                                .functions = tables->decoders[i]};

        join(tables->decoders[i], DECODER_FUNCTIONS_MAX, &constructors[slot].decoder, 1,
             decoders[i].functions);
        *ends->decoders++ = codec_algorithm(domain->name, &decoder);
    }
}

static void list_ec(struct ends *ends, bool has_own_curves)
{
    *ends->keymgmt++ =
        (OSSL_ALGORITHM){EC_NAMES, PROVIDER_PROPERTY, ec_keymgmt_functions, EC_DESCRIPTION};
    *ends->exchange++ = algorithm("ECDH", ec_exchange_functions);
    *ends->signature++ = algorithm("ECDSA", ec_signature_functions);
    for (const struct codec *encoder = encoders; encoder->properties; encoder++)
        *ends->encoders++ = codec_algorithm(EC_NAMES, encoder);
    for (const struct codec *decoder = ec_decoders; decoder->properties; decoder++)
        if (has_own_curves || !decoder->is_for_own_curves_only)
            *ends->decoders++ = codec_algorithm(EC_NAMES, decoder);
}

bool algorithms_make(struct provider *provider)
{
    struct algorithms *all =
        OPENSSL_zalloc(sizeof *all + provider->type_count * sizeof all->types[0]);

    if (!all)
        return false;
    struct ends ends = {all->keymgmt, all->exchange, all->signature,
                        all->kem,     all->encoders, all->decoders};
    for (size_t i = 0; i < provider->type_count; i++)
        list_key_type(&ends, &provider->types[i], i, &all->types[i]);
    if (provider->replace_ec)
        list_ec(&ends, ec_groups_exceed_openssl(provider));
    provider->algorithms = all;
    return true;
}

/* OpenSSL tries decoders in the reverse of the order in which it first met them, and that order
 * depends on how the providers were loaded. An `EC` key that the default provider decodes is then
 * validated by its slow code. So before we show our decoders, we have OpenSSL meet the others. That
 * asks us again, and we show none and tell it not to remember. */
static const OSSL_ALGORITHM *decoders_last(struct provider *provider, int *no_cache)
{
    struct algorithms *all = provider->algorithms;

    if (all->is_waiting && pthread_equal(all->waiter, pthread_self())) {
        *no_cache = 1;
        return NULL;
    }
    if (provider->replace_ec && !atomic_exchange(&all->has_waited, true)) {
        all->waiter = pthread_self();
        all->is_waiting = true;
        ERR_set_mark();
        OSSL_DECODER_free(OSSL_DECODER_fetch(provider->libctx, "EC", "provider=default"));
        ERR_pop_to_mark();
        all->is_waiting = false;
    }
    return all->decoders;
}

const OSSL_ALGORITHM *algorithms_query(void *provctx, int operation, int *no_cache)
{
    const struct algorithms *all = ((struct provider *)provctx)->algorithms;

    *no_cache = 0;
    switch (operation) {
    case OSSL_OP_KEYMGMT:
        return all->keymgmt;
    case OSSL_OP_KEYEXCH:
        return all->exchange;
    case OSSL_OP_SIGNATURE:
        return all->signature;
    case OSSL_OP_KEM:
        return all->kem;
    case OSSL_OP_ENCODER:
        return all->encoders;
    case OSSL_OP_DECODER:
        return decoders_last(provctx, no_cache);
    default:
        return NULL;
    }
}
