/* A key of any kind. Whatever it holds has been checked. */
#ifndef PROVIDER_CORE_KEY_H
#define PROVIDER_CORE_KEY_H

#include "provider/core/key_kind.h"

struct key {
    struct provider *provider;
    struct algorithm *algorithm;
    const struct key_kind *kind;

    /* The default provider's key, if that stands for this one. The rest then counts only for an
     * operation that had started with it. */
    void *delegate;

    const char *curve_name; /* NULL until the key has its curve */
    bool has_public, has_private;
    bool uses_cofactor; /* unless an exchange says otherwise */
};

/* Fills kind->key_size bytes with a key that has nothing yet. */
void key_init(struct key *key, struct algorithm *algorithm);

/* All that return false or NULL have raised an error, unless memory ran out. */
struct key *key_new_blank(struct algorithm *algorithm);
struct key *key_new(struct algorithm *algorithm); /* with its curve, if there is no choice */

/* The selected parts of what we hold, without any delegate or twin. */
struct key *key_copy(const struct key *key, int selection);

/* A new key lasts until it has been freed once more than it has been held. An operation holds its
 * keys, and so sees any change to them. Both take NULL. */
struct key *key_hold(struct key *key);
void key_free(struct key *key);

/* Where a new key, but not one from key_init(), keeps its twin: see delegate.h. */
_Atomic(void *) *key_twin(const struct key *key);

/* Returns a new key, or frees it and returns NULL. */
struct key *key_keep_if(struct key *key, bool is_made);

/* Of what we hold, by OpenSSL's selection. */
bool key_has(const struct key *key, int selection);
bool key_matches(const struct key *a, const struct key *b, int selection);

bool key_needs_curve(const struct key *key);
bool key_needs_private(const struct key *key);
bool key_needs_public(const struct key *key);

/* For an output of `size` bytes. `room` is what the caller says its buffer holds, or NULL. */
bool key_needs_room(const struct key *key, const size_t *room, size_t size, const char *output);

void key_trace(const struct key *key, const char *operation);

#endif
