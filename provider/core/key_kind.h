/* All that the core knows of a kind of key. What passes here is bytes: only the kind knows what
 * they mean. A function that returns false has raised an error, unless memory ran out. */
#ifndef PROVIDER_CORE_KEY_KIND_H
#define PROVIDER_CORE_KEY_KIND_H

#include "provider/core/bytes.h"
#include "provider/core/context.h"

#define PRIVATE_BYTES_MAX NUMBER_BYTES
#define PUBLIC_BYTES_MAX ELEMENT_BYTES_MAX
#define SECRET_BYTES_MAX ELEMENT_BYTES_MAX

struct key;
struct export_list;
struct signing;

/* A key's halves, of which either may be absent. */
struct key_parts {
    struct bytes private_half, public_half;
};

enum public_form {
    PUBLIC_STORED, /* in files and `pub` */
    PUBLIC_SHARE,  /* in TLS, the KEM and `encoded-pub-key`; equal keys have equal shares */
};

struct key_sizes {
    unsigned bits;    /* as EVP_PKEY_get_bits() gives them */
    size_t secret;    /* of key agreement */
    size_t signature; /* at most; 0 if it cannot sign */
};

/* Oddities of OpenSSL's own operations, for a kind that must keep them. */
enum quirk {
    QUIRK_KDF_NAME_HAS_CASE = 1 << 0,
    QUIRK_UKM_IS_NEVER_NULL = 1 << 1,     /* not even an empty one */
    QUIRK_PEER_IS_CHECKED_LATE = 1 << 2,  /* one without a public key fails only in derive */
    QUIRK_DIGEST_MAY_BE_EMPTY = 1 << 3,   /* where this version of OpenSSL allows it */
    QUIRK_EMPTY_NAME_IS_FETCHED = 1 << 4, /* and does not stand for the default digest */
    QUIRK_ANY_NONCE_TYPE = 1 << 5,        /* an unknown one means a random nonce */
};

struct key_kind {
    /* A key is `key_size` bytes that start with a struct key and own no memory. */
    size_t key_size;
    const struct key *blank;

    /* Gives a new key the curve that all keys of its algorithm have, and so its `curve_name`. NULL
     * if the kind has a choice of curves, and then its own generation and import set that. */
    bool (*open)(struct key *key);
    /* Erases from a copy what the selection leaves out. */
    void (*forget)(struct key *key, int selection);

    /* These take a key that has its curve, and any half that they use. */
    bool (*generate)(struct key *key);
    bool (*import)(struct key *key, const struct key_parts *parts);
    bool (*import_share)(struct key *key, struct bytes share);
    /* Both return the size. The second may get NULL, to tell only that. */
    size_t (*export_private)(const struct key *key, uint8_t *bytes);
    size_t (*export_public)(const struct key *key, uint8_t *bytes, enum public_form form);

    struct key_sizes (*sizes)(const struct key *key);
    enum backend (*backend)(const struct key *key);

    /* For the operations below. Each is NULL if the kind lacks it. */
    bool (*derive)(const struct key *key, const struct key *peer, uint8_t *secret);
    bool (*derive_with_cofactor)(const struct key *key, const struct key *peer, uint8_t *secret);
    bool (*sign)(const struct key *key, struct signing *signing, uint8_t *signature, size_t *size,
                 struct bytes digest);
    int (*verify)(const struct key *key, const struct signing *signing, struct bytes signature,
                  struct bytes digest); /* returns what EVP_PKEY_verify() does */
    bool (*identify_signature)(const struct key *key, const EVP_MD *digest, OSSL_PARAM *param);

    /* As OpenSSL's functions of these names, for a key that we hold. The lists come from the same
     * tables as the functions: see param_table.h. */
    bool (*validate)(const struct key *key, int selection, int check);
    bool (*get_params)(const struct key *key, OSSL_PARAM params[]);
    bool (*set_params)(struct key *key, const OSSL_PARAM params[]);
    bool (*gen_set_params)(struct key *blank, const OSSL_PARAM params[]); /* optional */
    bool (*export_params)(const struct key *key, int selection, struct export_list *list);
    const OSSL_PARAM *gettable, *settable, *gen_settable;

    /* Import and both lists of types, which are required, and whatever else adds to the core's key
     * management or replaces it. */
    const OSSL_DISPATCH *keymgmt;
    /* Those of operations.h, the kind's own, or NULL. */
    const OSSL_DISPATCH *exchange, *signature, *kem;
    unsigned quirks;

    const struct stand_in *stand_in; /* if OpenSSL has the algorithm too: see delegate.h */
};

#endif
