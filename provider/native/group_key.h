/* A scalar and a point in a group of curve/group.h: the key of our own key types, and of `EC`. */
#ifndef PROVIDER_NATIVE_GROUP_KEY_H
#define PROVIDER_NATIVE_GROUP_KEY_H

#include "provider/core/key.h"
#include "provider/native/domain.h"

struct group_key {
    struct key key;
    struct group *group;
    unsigned forms;       /* of point that its files and parameters may have */
    enum point_form form; /* that it writes */
    struct point point;
    struct number scalar;
};

static inline struct group_key *as_group_key(const struct key *key)
{
    return (struct group_key *)key;
}

/* For a key that has no halves yet. */
bool group_key_set_domain(struct key *key, struct domain *domain);

/* Computes a missing public key, but does not check that a given one belongs to the private key. */
bool group_key_import(struct key *key, const struct key_parts *parts);

/* Changes the key only if the point is valid, and in one of `forms`. */
bool group_key_set_point(struct key *key, struct bytes encoded, unsigned forms);

bool group_key_check_pair(const struct key *key);

/* False, with an error that gives the reason, unless it is ACCEPTED. */
bool group_key_accepts(const struct key *key, enum refusal refusal);

/* `point-format`, which must be one that the key may have. */
bool group_key_read_form(const struct key *key, const OSSL_PARAM *param, enum point_form *form);
const char *form_name(enum point_form form);

/* The rest are entries of a struct key_kind. */
void group_key_forget(struct key *key, int selection);
bool group_key_generate(struct key *key);
size_t group_key_export_private(const struct key *key, uint8_t *bytes);
size_t group_key_export_public(const struct key *key, uint8_t *bytes, enum public_form form);
struct key_sizes group_key_sizes(const struct key *key);
enum backend group_key_backend(const struct key *key);
bool group_key_derive(const struct key *key, const struct key *peer, uint8_t *secret);
bool group_key_derive_with_cofactor(const struct key *key, const struct key *peer, uint8_t *secret);
bool group_key_validate(const struct key *key, int selection, int check);

/* Those that every such kind has alike. */
#define GROUP_KEY_ENTRIES                                                                          \
    .generate = group_key_generate, .export_private = group_key_export_private,                    \
    .export_public = group_key_export_public, .backend = group_key_backend,                        \
    .derive = group_key_derive

#endif
