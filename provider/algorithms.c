#include "provider/algorithms.h"

#include <assert.h>

#include <openssl/decoder.h>
#include <openssl/err.h>

#include "provider/codec/format.h"
#include "provider/core/operations.h"
#include "provider/core/route.h"
#include "provider/slots.h"

#define ENTRIES_MAX 96 /* in all the tables that are joined for one algorithm */

struct query_lists {
    OSSL_ALGORITHM keymgmt[ALGORITHMS_MAX + 1], exchange[ALGORITHMS_MAX + 1],
        signature[ALGORITHMS_MAX * (1 + VARIANTS_MAX) + 1], kem[ALGORITHMS_MAX + 1],
        encoders[ALGORITHMS_MAX * ENCODERS_MAX + 1], decoders[ALGORITHMS_MAX * DECODERS_MAX + 1];
    const struct algorithm *stand_in;   /* any that has decoders */
    atomic_bool has_waited, is_waiting; /* see decoders_last() */
    pthread_t waiter;
    OSSL_DISPATCH entries[];
};

/* The next free place in each. */
struct ends {
    OSSL_ALGORITHM *keymgmt, *exchange, *signature, *kem, *encoders, *decoders;
    OSSL_DISPATCH *entries, *limit;
};

/* A new table with each function of `tables`, which end with NULL, from the first that has it. If
 * there is a `model`, only with the functions that it has too. */
static const OSSL_DISPATCH *join(struct ends *ends, const OSSL_DISPATCH *model,
                                 const OSSL_DISPATCH *const tables[])
{
    OSSL_DISPATCH *joined = ends->entries;
    uint64_t taken = 0;

    for (; *tables; tables++) {
        for (const OSSL_DISPATCH *entry = *tables; entry->function_id != 0; entry++) {
            assert(entry->function_id < 64 && ends->entries + 1 < ends->limit);
            if (!(taken >> entry->function_id & 1) &&
                (!model || dispatch_find(model, entry->function_id)->function))
                *ends->entries++ = *entry;
            taken |= UINT64_C(1) << entry->function_id;
        }
    }
    *ends->entries++ = (OSSL_DISPATCH)DISPATCH_END;
    return joined;
}

#define JOIN(model, ...) join(ends, model, (const OSSL_DISPATCH *const[]){__VA_ARGS__, NULL})
#define ROUTE_TO(own, ...) (kind->stand_in ? JOIN(own, __VA_ARGS__) : (own))

static void add(OSSL_ALGORITHM **end, const char *names, const char *properties,
                const OSSL_DISPATCH *functions)
{
    *(*end)++ = (OSSL_ALGORITHM){names, properties, functions, NULL};
}

static void list_algorithm(struct ends *ends, const struct algorithm *algorithm,
                           const struct slot *slot)
{
    const struct key_kind *kind = algorithm->kind;
    const struct key_format *format = algorithm->format;

    *ends->keymgmt++ = (OSSL_ALGORITHM){algorithm->names, PROVIDER_PROPERTY,
                                        JOIN(NULL, kind->keymgmt, slot->keymgmt, keymgmt_functions),
                                        algorithm->description};
    if (kind->exchange)
        add(&ends->exchange, algorithm->exchange_name, PROVIDER_PROPERTY,
            ROUTE_TO(kind->exchange, slot->exchange, routed_exchange_functions));
    if (kind->signature)
        add(&ends->signature, algorithm->signature_name, PROVIDER_PROPERTY,
            ROUTE_TO(kind->signature, slot->signature, routed_signature_functions));
    for (size_t i = 0; i < algorithm->variant_count; i++)
        *ends->signature++ = algorithm->variants[i];
    if (kind->kem)
        add(&ends->kem, algorithm->name, PROVIDER_PROPERTY, kind->kem);
    for (size_t i = 0; format && format->encoders[i]; i++)
        add(&ends->encoders, algorithm->names, format->encoders[i]->properties,
            format->encoders[i]->functions);
    for (size_t i = 0; format && format->decoders[i]; i++)
        add(&ends->decoders, algorithm->names, format->decoders[i]->properties,
            JOIN(NULL, slot->decoder, format->decoders[i]->functions));
}

bool algorithms_make_lists(struct provider *provider)
{
    size_t room = provider->algorithm_count * ENTRIES_MAX;
    struct query_lists *all = OPENSSL_malloc(sizeof *all + room * sizeof all->entries[0]);

    if (!all)
        return false;
    memset(all, 0, sizeof *all);
    struct ends ends = {all->keymgmt,  all->exchange, all->signature, all->kem,
                        all->encoders, all->decoders, all->entries,   all->entries + room};
    for (size_t i = 0; i < provider->algorithm_count; i++) {
        const OSSL_ALGORITHM *decoders = ends.decoders;

        list_algorithm(&ends, provider->algorithms[i], &slots[i]);
        if (provider->algorithms[i]->kind->stand_in && ends.decoders > decoders)
            all->stand_in = provider->algorithms[i];
    }
    provider->lists = all;
    return true;
}

/* OpenSSL tries decoders in the reverse of the order in which it first met them, and that order
 * depends on how the providers were loaded. A key that the default provider decodes is then
 * validated by its slow code. So before we show our decoders, we have OpenSSL meet the others. That
 * asks us again, and we show none and tell it not to remember. */
static const OSSL_ALGORITHM *decoders_last(struct provider *provider, int *no_cache)
{
    struct query_lists *all = provider->lists;

    if (all->is_waiting && pthread_equal(all->waiter, pthread_self())) {
        *no_cache = 1;
        return NULL;
    }
    if (all->stand_in && !atomic_exchange(&all->has_waited, true)) {
        all->waiter = pthread_self();
        all->is_waiting = true;
        ERR_set_mark();
        OSSL_DECODER_free(
            OSSL_DECODER_fetch(provider->libctx, all->stand_in->name, "provider=default"));
        ERR_pop_to_mark();
        all->is_waiting = false;
    }
    return all->decoders;
}

const OSSL_ALGORITHM *algorithms_query(void *provctx, int operation, int *no_cache)
{
    const struct query_lists *all = ((struct provider *)provctx)->lists;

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
