/* ECIES-KEM of ISO 18033-2 with KDF2. The ciphertext C is an ephemeral point, and the secret is
 * SHA-256(C, ECDH secret, 00 00 00 01). The context is a copy of the key. */
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "curve/scheme/ecdh.h"
#include "provider/algorithms.h"
#include "provider/core/keymgmt.h"
#include "provider/core/report.h"

#define SECRET_BYTES SHA256_DIGEST_LENGTH

static void *newctx(void *provctx)
{
    return key_new(provctx);
}

static void *dupctx(void *context)
{
    return keymgmt_dup(context, OSSL_KEYMGMT_SELECT_ALL);
}

static int encapsulate_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    (void)params;
    *(struct key *)context = *(const struct key *)keydata;
    return key_needs_public(context);
}

static int decapsulate_init(void *context, void *keydata, const OSSL_PARAM params[])
{
    return key_needs_private(keydata) && encapsulate_init(context, keydata, params);
}

static bool agree(const struct key *key, const struct point *peer, uint8_t *secret,
                  const uint8_t *ciphertext, size_t size)
{
    static const uint8_t counter[] = {0, 0, 0, 1};
    const EVP_MD *sha256 = provider_hash(key->provider, HASH_SHA256);
    uint8_t input[3 * NUMBER_BYTES + 1 + sizeof counter];

    memcpy(input, ciphertext, size);
    ecdh_derive(key->group, input + size, &key->scalar, peer);
    size += group_sizes(key->group)->element_bytes;
    memcpy(input + size, counter, sizeof counter);
    bool hashed = sha256 && EVP_Digest(input, size + sizeof counter, secret, NULL, sha256, NULL);
    ct_wipe(input, sizeof input);
    return hashed;
}

/* `room` is optional, and says on entry what a buffer holds. */
static bool fits(const struct key *key, const size_t *room, size_t size, const char *what)
{
    return !room || *room >= size ||
           FAIL(key->provider, PROV_R_OUTPUT_BUFFER_TOO_SMALL, "the %s needs %zu bytes", what,
                size);
}

static int encapsulate(void *context, unsigned char *out, size_t *out_size, unsigned char *secret,
                       size_t *secret_size)
{
    const struct key *recipient = context;
    size_t size = group_encode_point(recipient->group, NULL, &recipient->point, POINT_UNCOMPRESSED);

    if (out) {
        if (!secret || !fits(recipient, out_size, size, "ciphertext") ||
            !fits(recipient, secret_size, SECRET_BYTES, "secret"))
            return 0;

        struct key ephemeral = *recipient;
        key_trace(recipient, "encapsulate");
        bool done =
            key_generate(&ephemeral) &&
            group_encode_point(ephemeral.group, out, &ephemeral.point, POINT_UNCOMPRESSED) &&
            agree(&ephemeral, &recipient->point, secret, out, size);
        ct_wipe(&ephemeral, sizeof ephemeral);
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
    const struct key *key = context;
    struct point point;

    if (secret) {
        if (!fits(key, secret_size, SECRET_BYTES, "secret") ||
            !key_read_point(key, &point, ciphertext, size, POINT_UNCOMPRESSED))
            return 0;
        key_trace(key, "decapsulate");
        if (!agree(key, &point, secret, ciphertext, size))
            return 0;
    }
    if (secret_size)
        *secret_size = SECRET_BYTES;
    return 1;
}

const OSSL_DISPATCH kem_functions[] = {
    DISPATCH(KEM_NEWCTX, kem_newctx, newctx),
    DISPATCH(KEM_FREECTX, kem_freectx, keymgmt_free),
    DISPATCH(KEM_DUPCTX, kem_dupctx, dupctx),
    DISPATCH(KEM_ENCAPSULATE_INIT, kem_encapsulate_init, encapsulate_init),
    DISPATCH(KEM_ENCAPSULATE, kem_encapsulate, encapsulate),
    DISPATCH(KEM_DECAPSULATE_INIT, kem_decapsulate_init, decapsulate_init),
    DISPATCH(KEM_DECAPSULATE, kem_decapsulate, decapsulate),
    DISPATCH_END,
};
