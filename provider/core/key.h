/* A key of one of our key types, or of `EC`. Whatever it holds has been checked. */
#ifndef PROVIDER_CORE_KEY_H
#define PROVIDER_CORE_KEY_H

#include "provider/core/context.h"

#define SEED_BYTES_MAX 64

enum group_check {
    CHECK_DEFAULT,
    CHECK_NAMED,
    CHECK_NAMED_NIST,
};

/* How a key is written and used. Only `form` applies to our own key types. */
struct key_options {
    enum point_form form, generator_form;
    bool is_explicit, was_explicit; /* the parameters, when written and when read */
    bool omits_public, uses_cofactor;
    enum group_check check;
    uint8_t seed[SEED_BYTES_MAX];
    size_t seed_size;
};

#define KEY_DEFAULT_OPTIONS                                                                        \
    ((struct key_options){.form = POINT_UNCOMPRESSED, .generator_form = POINT_UNCOMPRESSED})

/* An `EC` key with a `delegate` is the default provider's. Then only `provider` counts besides, and
 * `domain` if we know the curve. A key without one owns nothing, and may be copied by assignment.
 */
struct key {
    struct provider *provider;
    void *delegate;
    struct domain *domain; /* NULL until an `EC` key gets its parameters */
    struct group *group;
    bool has_public, has_private;
    struct point point;
    struct number scalar;
    struct key_options options;
    bool may_have_method; /* see ec/methods.h */
};

/* All that return false or NULL have raised an error, unless memory ran out. */
struct key *key_new(struct provider *provider);
struct key *key_new_in(struct domain *domain);
void key_drop_delegate(struct key *key);

/* A key from key_new() lasts until it has been freed once more than it has been held. An operation
 * holds its keys, and so sees any change to them. Both take NULL. */
struct key *key_hold(struct key *key);
void key_free(struct key *key);

/* Drops any public and private part. */
bool key_set_domain(struct key *key, struct domain *domain);

static inline bool key_is_ec(const struct key *key)
{
    return !key->domain || !key->domain->type;
}

/* The forms of point that a key's files and parameters may have. */
unsigned key_forms(const struct key *key);

/* Reads a public value in one of `forms`, without changing the key. */
bool key_read_point(const struct key *key, struct point *point, const uint8_t *bytes, size_t size,
                    unsigned forms);

/* A key's halves as bytes, the private one big-endian. NULL stands for a missing half. */
struct key_parts {
    const uint8_t *private_bytes, *public_bytes;
    size_t private_size, public_size;
};

/* Computes a missing public key. Our own key types refuse a pair that does not match; `EC` leaves
 * that to validation, as OpenSSL does. */
bool key_set_parts(struct key *key, const struct key_parts *parts);

bool key_generate(struct key *key);
bool key_check_pair(const struct key *key);
bool key_needs_private(const struct key *key);
bool key_needs_public(const struct key *key);

/* Writes at most ELEMENT_BYTES_MAX bytes, and returns their number. */
size_t key_encode_public(const struct key *key, uint8_t *bytes);

void key_trace(const struct key *key, const char *operation);

#endif
