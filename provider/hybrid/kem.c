/* The KEM of SecP256r1MLKEM768, on any curve. The ciphertext is an ephemeral point and then
 * ML-KEM's. The secret is the curve's and then ML-KEM's, unhashed, since TLS hashes it. */
#include "provider/core/report.h"
#include "provider/hybrid/key.h"

struct kem {
    struct hybrid_key *key; /* a copy; NULL until a start has succeeded */
    EVP_PKEY_CTX *mlkem;
    bool decapsulates;
};

static void *newctx(ossl_unused void *provctx)
{
    return OPENSSL_zalloc(sizeof(struct kem));
}

static void clear(struct kem *kem)
{
    hybrid_key_free(kem->key);
    EVP_PKEY_CTX_free(kem->mlkem);
    *kem = (struct kem){0};
}

static void freectx(void *context)
{
    clear(context);
    OPENSSL_free(context);
}

static bool start(struct kem *kem, const struct hybrid_key *key, bool decapsulates)
{
    clear(kem);
    if (!(decapsulates ? key_needs_private : key_needs_public)(&key->key))
        return false;
    kem->decapsulates = decapsulates;
    kem->key = hybrid_key_copy(key, OSSL_KEYMGMT_SELECT_ALL);
    kem->mlkem = EVP_PKEY_CTX_new_from_pkey(key->key.provider->libctx, key->mlkem, NULL);
    if (kem->key && kem->mlkem &&
        (decapsulates ? EVP_PKEY_decapsulate_init : EVP_PKEY_encapsulate_init)(kem->mlkem, NULL) >
            0)
        return true;
    clear(kem);
    return false;
}

static int encapsulate_init(void *context, void *keydata, ossl_unused const OSSL_PARAM params[])
{
    return start(context, keydata, false);
}

static int decapsulate_init(void *context, void *keydata, ossl_unused const OSSL_PARAM params[])
{
    return start(context, keydata, true);
}

/* OpenSSL cannot copy ML-KEM's context. */
static void *dupctx(void *context)
{
    const struct kem *original = context;
    struct kem *copy = newctx(NULL);

    if (!copy || !original->key || start(copy, original->key, original->decapsulates))
        return copy;
    freectx(copy);
    return NULL;
}

/* After ML-KEM has written its half of the secret, or failed. Leaves all or nothing. */
static bool complete(const struct hybrid_key *key, uint8_t *secret, bool has_mlkem_half,
                     const struct key *own, const struct key *peer)
{
    if (has_mlkem_half && own->kind->derive(own, peer, secret))
        return true;
    ct_wipe(secret, hybrid_secret_bytes(key));
    return false;
}

static bool wrap(const struct kem *kem, uint8_t *ciphertext, uint8_t *secret)
{
    const struct hybrid_key *key = kem->key;
    size_t size = mlkem_of(key)->ciphertext_bytes, secret_size = MLKEM_SECRET_BYTES;
    struct key *ephemeral = hybrid_generate_half(key);
    const bool is_wrapped =
        ephemeral && ephemeral->kind->export_public(ephemeral, ciphertext, PUBLIC_SHARE) &&
        EVP_PKEY_encapsulate(kem->mlkem, ciphertext + key->point_bytes, &size,
                             secret + key->curve_secret_bytes, &secret_size) > 0 &&
        size == mlkem_of(key)->ciphertext_bytes && secret_size == MLKEM_SECRET_BYTES;
    const bool is_complete = complete(key, secret, is_wrapped, ephemeral, key->curve);

    key_free(ephemeral);
    return is_complete;
}

/* ML-KEM refuses no ciphertext of the right length. A forged one gives another secret. */
static bool unwrap(const struct kem *kem, uint8_t *secret, const uint8_t *ciphertext)
{
    const struct hybrid_key *key = kem->key;
    size_t secret_size = MLKEM_SECRET_BYTES;
    struct key *sender = hybrid_read_half(key, ciphertext);

    if (sender)
        key_trace(&key->key, "decapsulate");
    const bool is_unwrapped =
        sender &&
        EVP_PKEY_decapsulate(kem->mlkem, secret + key->curve_secret_bytes, &secret_size,
                             ciphertext + key->point_bytes, mlkem_of(key)->ciphertext_bytes) > 0 &&
        secret_size == MLKEM_SECRET_BYTES;
    const bool is_complete = complete(key, secret, is_unwrapped, key->curve, sender);

    key_free(sender);
    return is_complete;
}

static int encapsulate(void *context, unsigned char *out, size_t *out_size, unsigned char *secret,
                       size_t *secret_size)
{
    const struct hybrid_key *key = ((const struct kem *)context)->key;

    if (out) {
        if (!secret ||
            !key_needs_room(&key->key, out_size, hybrid_ciphertext_bytes(key), "ciphertext") ||
            !key_needs_room(&key->key, secret_size, hybrid_secret_bytes(key), "secret"))
            return 0;
        key_trace(&key->key, "encapsulate");
        if (!wrap(context, out, secret))
            return 0;
    }
    if (out_size)
        *out_size = hybrid_ciphertext_bytes(key);
    if (secret_size)
        *secret_size = hybrid_secret_bytes(key);
    return 1;
}

static int decapsulate(void *context, unsigned char *secret, size_t *secret_size,
                       const unsigned char *ciphertext, size_t size)
{
    const struct hybrid_key *key = ((const struct kem *)context)->key;

    if (secret && size != hybrid_ciphertext_bytes(key))
        return FAIL(key->key.provider, PROV_R_BAD_LENGTH,
                    "%s: the ciphertext has the wrong length: %zu bytes, not %zu",
                    key->key.curve_name, size, hybrid_ciphertext_bytes(key));
    if (secret && (!key_needs_room(&key->key, secret_size, hybrid_secret_bytes(key), "secret") ||
                   !unwrap(context, secret, ciphertext)))
        return 0;
    if (secret_size)
        *secret_size = hybrid_secret_bytes(key);
    return 1;
}

const OSSL_DISPATCH hybrid_kem_functions[] = {
    DISPATCH(KEM_NEWCTX, kem_newctx, newctx),
    DISPATCH(KEM_FREECTX, kem_freectx, freectx),
    DISPATCH(KEM_DUPCTX, kem_dupctx, dupctx),
    DISPATCH(KEM_ENCAPSULATE_INIT, kem_encapsulate_init, encapsulate_init),
    DISPATCH(KEM_ENCAPSULATE, kem_encapsulate, encapsulate),
    DISPATCH(KEM_DECAPSULATE_INIT, kem_decapsulate_init, decapsulate_init),
    DISPATCH(KEM_DECAPSULATE, kem_decapsulate, decapsulate),
    DISPATCH_END,
};
