#define OPENSSL_SUPPRESS_DEPRECATED

#include "provider/ec/methods.h"

#include <sys/queue.h>

#include <openssl/ec.h>

#include "provider/ec/delegate.h"
#include "provider/ec/keymgmt.h"
#include "provider/report.h"
#include "provider/versions.h"

#define KEYMGMT_NEW_EX 17 /* the headers of 3.x lack it */
typedef void *keymgmt_new_ex(void *provctx, const OSSL_PARAM params[]);

/* Each EC_KEY has its entry as ex_data. */
struct entry {
    LIST_ENTRY(entry) link;
    EC_KEY *key; /* NULL once it is known to be on its way out */
};

/* One list serves all copies of the provider. No key on it is freed while the lock is held. */
static struct {
    pthread_mutex_t lock;
    LIST_HEAD(, entry) entries;
    unsigned watchers;
    int ex_index; /* or -1: a hook may still be running as the list closes */
} list = {.lock = PTHREAD_MUTEX_INITIALIZER, .ex_index = -1};

static void on_new_key(void *key, ossl_unused void *none, CRYPTO_EX_DATA *data, int index,
                       ossl_unused long number, ossl_unused void *pointer)
{
    struct entry *entry = OPENSSL_malloc(sizeof *entry);

    if (!entry || !CRYPTO_set_ex_data(data, index, entry)) {
        OPENSSL_free(entry);
        return;
    }
    entry->key = key;
    pthread_mutex_lock(&list.lock);
    if (index == list.ex_index)
        LIST_INSERT_HEAD(&list.entries, entry, link);
    else
        OPENSSL_free(entry);
    pthread_mutex_unlock(&list.lock);
}

/* A copy keeps its own entry. */
static int on_copied_key(CRYPTO_EX_DATA *copy, ossl_unused const CRYPTO_EX_DATA *original,
                         void **entry, int index, ossl_unused long number,
                         ossl_unused void *pointer)
{
    *entry = CRYPTO_get_ex_data(copy, index);
    return 1;
}

static void on_freed_key(ossl_unused void *key, void *entry, ossl_unused CRYPTO_EX_DATA *data,
                         int index, ossl_unused long number, ossl_unused void *pointer)
{
    pthread_mutex_lock(&list.lock);
    if (entry && index == list.ex_index) {
        LIST_REMOVE((struct entry *)entry, link);
        OPENSSL_free(entry);
    }
    pthread_mutex_unlock(&list.lock);
}

bool methods_watch(struct provider *provider)
{
    if (!openssl_exports_methods())
        return true;
    pthread_mutex_lock(&list.lock);
    if (list.watchers == 0)
        list.ex_index = EC_KEY_get_ex_new_index(0, NULL, on_new_key, on_copied_key, on_freed_key);
    provider->watches_methods = list.ex_index >= 0;
    list.watchers += provider->watches_methods;
    pthread_mutex_unlock(&list.lock);
    return provider->watches_methods;
}

void methods_stop_watching(struct provider *provider)
{
    if (!provider->watches_methods)
        return;
    pthread_mutex_lock(&list.lock);
    if (--list.watchers == 0) {
        CRYPTO_free_ex_index(CRYPTO_EX_INDEX_EC_KEY, list.ex_index);
        list.ex_index = -1;
        for (struct entry *entry = LIST_FIRST(&list.entries), *next; entry; entry = next) {
            next = LIST_NEXT(entry, link);
            OPENSSL_free(entry);
        }
        LIST_INIT(&list.entries);
    }
    pthread_mutex_unlock(&list.lock);
}

bool methods_are_replaced(void)
{
    return EC_KEY_get_default_method() != EC_KEY_OpenSSL();
}

static bool has_method(const struct entry *entry)
{
    return entry->key && EC_KEY_get_method(entry->key) != EC_KEY_OpenSSL();
}

static bool any_key_has_method(void)
{
    pthread_mutex_lock(&list.lock);

    const struct entry *entry = LIST_FIRST(&list.entries);
    while (entry && !has_method(entry))
        entry = LIST_NEXT(entry, link);
    pthread_mutex_unlock(&list.lock);
    return entry != NULL;
}

/* An EC_KEY is what the default provider has for a key. */
static bool has_same_values(const struct key *key, const EC_KEY *model, const EC_KEY *candidate)
{
    OSSL_FUNC_keymgmt_has_fn *has = DELEGATED(key, KEYMGMT_HAS, keymgmt_has);
    OSSL_FUNC_keymgmt_match_fn *match = DELEGATED(key, KEYMGMT_MATCH, keymgmt_match);
    int public = OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS | OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
        private = OSSL_KEYMGMT_SELECT_PRIVATE_KEY;

    return has(candidate, public) && match(candidate, model, public) &&
           (has(model, private) ? match(candidate, model, private) : !has(candidate, private));
}

/* Takes a hold on the key that it finds. That fails, once only, for a key whose last holder is
 * freeing it and waits for the lock. */
static EC_KEY *find_by_values(const struct key *key, const EC_KEY *model)
{
    EC_KEY *found = NULL;

    pthread_mutex_lock(&list.lock);
    for (struct entry *entry = LIST_FIRST(&list.entries); entry && !found;
         entry = LIST_NEXT(entry, link)) {
        if (has_method(entry) && has_same_values(key, model, entry->key))
            found = entry->key = EC_KEY_up_ref(entry->key) ? entry->key : NULL;
    }
    pthread_mutex_unlock(&list.lock);
    return found;
}

/* As OpenSSL would offer it. The default provider declines a key of another library context. */
static void *offer_to_default(const struct key *key, EC_KEY *found)
{
    const struct delegate *delegate = key->provider->delegate;
    keymgmt_new_ex *new_ex =
        (keymgmt_new_ex *)dispatch_find(delegate->keymgmt, KEYMGMT_NEW_EX)->function;
    void *offered = found;
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_ptr("legacy-object", &offered, sizeof offered),
                                 OSSL_PARAM_END};
    void *taken = new_ex ? new_ex(delegate->provctx, params) : NULL;

    if (taken == found)
        return taken;
    DELEGATED(key, KEYMGMT_FREE, keymgmt_free)(taken);
    return NULL;
}

void *methods_find(const struct key *key)
{
    if (!any_key_has_method() || !delegate_if_active(key->provider))
        return NULL;
    ERR_set_mark();

    void *copy = key->delegate ? NULL : delegate_copy(key, OSSL_KEYMGMT_SELECT_ALL);
    void *model = copy ? copy : key->delegate;
    EC_KEY *found = model ? find_by_values(key, model) : NULL;
    void *taken = found ? offer_to_default(key, found) : NULL;

    EC_KEY_free(found);
    DELEGATED(key, KEYMGMT_FREE, keymgmt_free)(copy);
    ERR_pop_to_mark();
    return taken;
}

/* A provider's export has `group-check` too, and a program has no reason to give the other. */
static bool come_from_ec_key(const OSSL_PARAM params[])
{
    return OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS) &&
           !OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE);
}

void methods_notice(struct key *key, int selection, const OSSL_PARAM params[])
{
    if (!key->provider->watches_methods || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
        !come_from_ec_key(params))
        return;
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        ec_hand_over(key, methods_find(key));
    else
        key->may_have_method = true;
}
