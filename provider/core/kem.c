/* ECIES-KEM of ISO 18033-2 with KDF2, above any key agreement. The ciphertext C is an ephemeral
 * key's share, and the secret is SHA-256(C, agreed secret, 00 00 00 01). */
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "provider/core/operations.h"

#define SECRET_BYTES SHA256_DIGEST_LENGTH

struct kem {
    struct key *key; /* a copy */
};

static void *newctx(ossl_unused void *provctx)
{
    return OPENSSL_zalloc(sizeof(struct kem));
}

static void freectx(void *context)
{
    key_free(((struct kem *)context)->key);
    OPENSSL_free(context);
}

static void *dupctx(void *context)
{
    struct kem *copy = OPENSSL_memdup(context, sizeof *copy);

    if (copy)
        key_hold(copy->key);
    return copy;
}

static int encapsulate_init(void *context, void *keydata, ossl_unused const OSSL_PARAM params[])
{
    struct kem *kem = context;

    key_free(kem->key);
    kem->key = key_copy(keydata, OSSL_KEYMGMT_SELECT_ALL);
    return kem->key && key_needs_public(kem->key);
}

static int decapsulate_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    return key_needs_private(keydata) && encapsulate_init(context, keydata, params);
}

static bool agree(const struct key *key, const struct key *peer, uint8_t *secret,
                  struct bytes ciphertext)
{
    static const uint8_t counter[] = {0, 0, 0, 1};
    const EVP_MD *sha256 = provider_hash(key->provider, HASH_SHA256);
    uint8_t input[PUBLIC_BYTES_MAX + SECRET_BYTES_MAX + sizeof counter];
    size_t size = ciphertext.size + key->kind->sizes(key).secret;

    memcpy(input, ciphertext.data, ciphertext.size);
    memcpy(input + size, counter, sizeof counter);
    bool hashed = sha256 && key->kind->derive(key, peer, input + ciphertext.size) &&
                  EVP_Digest(input, size + sizeof counter, secret, NULL, sha256, NULL);
    ct_wipe(input, size);
    return hashed;
}

static int encapsulate(void *context, unsigned char *out, size_t *out_size, unsigned char *secret,
                       size_t *secret_size)
{
    const struct key *recipient = ((const struct kem *)context)->key;
    const struct key_kind *kind = recipient->kind;
    size_t size = kind->export_public(recipient, NULL, PUBLIC_SHARE);

    if (out) {
        if (!secret || !key_needs_room(recipient, out_size, size, "ciphertext") ||
            !key_needs_room(recipient, secret_size, SECRET_BYTES, "secret"))
            return 0;

        struct key *ephemeral = key_copy(recipient, OSSL_KEYMGMT_SELECT_ALL_PARAMETERS);
        key_trace(recipient, "encapsulate");
        bool done = ephemeral && kind->generate(ephemeral) &&
                    kind->export_public(ephemeral, out, PUBLIC_SHARE) &&
                    agree(ephemeral, recipient, secret, (struct bytes){out, size});
        key_free(ephemeral);
        if (!done)
            return 0;
    }
    if (out_size)
        *out_size = size;
    if (secret_size)
        *secret_size = SECRET_BYTES;
    return 1;
}

static int decapsulate(void *context, unsigned char *secret, size_t *secret_size,
                       const unsigned char *ciphertext, size_t size)
{
    const struct key *key = ((const struct kem *)context)->key;
    const struct bytes share = {ciphertext, size};

    if (secret) {
        if (!key_needs_room(key, secret_size, SECRET_BYTES, "secret"))
            return 0;

        struct key *sender = key_copy(key, OSSL_KEYMGMT_SELECT_ALL_PARAMETERS);
        bool is_read = sender && key->kind->import_share(sender, share);
        if (is_read)
            key_trace(key, "decapsulate");
        bool done = is_read && agree(key, sender, secret, share);
        key_free(sender);
        if (!done)
            return 0;
    }
    if (secret_size)
        *secret_size = SECRET_BYTES;
    return 1;
}

const OSSL_DISPATCH kem_functions[] = {
    DISPATCH(KEM_NEWCTX, kem_newctx, newctx),
    DISPATCH(KEM_FREECTX, kem_freectx, freectx),
    DISPATCH(KEM_DUPCTX, kem_dupctx, dupctx),
    DISPATCH(KEM_ENCAPSULATE_INIT, kem_encapsulate_init, encapsulate_init),
    DISPATCH(KEM_ENCAPSULATE, kem_encapsulate, encapsulate),
    DISPATCH(KEM_DECAPSULATE_INIT, kem_decapsulate_init, decapsulate_init),
    DISPATCH(KEM_DECAPSULATE, kem_decapsulate, decapsulate),
    DISPATCH_END,
};
