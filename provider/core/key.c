#include "provider/core/key.h"

#include "provider/core/delegate.h"
#include "provider/core/report.h"
#include "provider/core/trace.h"

/* What threads may change while they share a key lies outside the bytes that are copied. */
struct counted_key {
    atomic_uint holds;
    _Atomic(void *) twin;
    max_align_t key[];
};

static struct counted_key *counted(const struct key *key)
{
    return (struct counted_key *)((char *)key - offsetof(struct counted_key, key));
}

static struct key *allocate(const struct key_kind *kind)
{
    struct counted_key *made = OPENSSL_malloc(sizeof *made + kind->key_size);

    if (!made)
        return NULL;
    atomic_init(&made->holds, 0);
    atomic_init(&made->twin, NULL);
    return (struct key *)made->key;
}

void key_init(struct key *key, struct algorithm *algorithm)
{
    memcpy(key, algorithm->kind->blank, algorithm->kind->key_size);
    key->provider = algorithm->provider;
    key->algorithm = algorithm;
    key->kind = algorithm->kind;
}

struct key *key_new_blank(struct algorithm *algorithm)
{
    struct key *key = allocate(algorithm->kind);

    if (key)
        key_init(key, algorithm);
    return key;
}

struct key *key_new(struct algorithm *algorithm)
{
    struct key *key = key_new_blank(algorithm);

    return key_keep_if(key, key && (!key->kind->open || key->kind->open(key)));
}

struct key *key_copy(const struct key *key, int selection)
{
    struct key *copy = allocate(key->kind);

    if (!copy)
        return NULL;
    memcpy(copy, key, key->kind->key_size);
    copy->delegate = NULL;
    copy->has_public &= (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0;
    copy->has_private &= (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0;
    copy->kind->forget(copy, selection);
    return copy;
}

struct key *key_hold(struct key *key)
{
    if (key)
        atomic_fetch_add_explicit(&counted(key)->holds, 1, memory_order_relaxed);
    return key;
}

void key_free(struct key *key)
{
    if (!key || atomic_fetch_sub_explicit(&counted(key)->holds, 1, memory_order_acq_rel) > 0)
        return;
    delegate_free(key->algorithm, key->delegate);
    delegate_drop_twin(key);
    ct_wipe(key, key->kind->key_size);
    OPENSSL_free(counted(key));
}

_Atomic(void *) *key_twin(const struct key *key)
{
    return &counted(key)->twin;
}

struct key *key_keep_if(struct key *key, bool is_made)
{
    if (is_made)
        return key;
    key_free(key);
    return NULL;
}

bool key_has(const struct key *key, int selection)
{
    return (key->curve_name || !(selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS)) &&
           (key->has_public || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) &&
           (key->has_private || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY));
}

static bool have_equal_shares(const struct key *a, const struct key *b)
{
    uint8_t first[PUBLIC_BYTES_MAX], second[PUBLIC_BYTES_MAX];
    size_t size = a->kind->export_public(a, first, PUBLIC_SHARE);

    return b->kind->export_public(b, second, PUBLIC_SHARE) == size &&
           memcmp(first, second, size) == 0;
}

/* A private key always has its public key, which stands for both. */
bool key_matches(const struct key *a, const struct key *b, int selection)
{
    return a->curve_name && b->curve_name && strcmp(a->curve_name, b->curve_name) == 0 &&
           (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
            (a->has_public && b->has_public && have_equal_shares(a, b)));
}

bool key_needs_curve(const struct key *key)
{
    return key->curve_name || FAIL(key->provider, PROV_R_NO_PARAMETERS_SET, "the key has no curve");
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

bool key_needs_room(const struct key *key, const size_t *room, size_t size, const char *output)
{
    return !room || *room >= size ||
           FAIL(key->provider, PROV_R_OUTPUT_BUFFER_TOO_SMALL, "%s: the %s needs %zu bytes",
                key->curve_name, output, size);
}

void key_trace(const struct key *key, const char *operation)
{
    if (key->provider->trace)
        trace_operation(key->provider->trace, operation, key->curve_name,
                        backend_name(key->kind->backend(key)));
}
