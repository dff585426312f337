/* SchnorrQ as OpenSSL's operation, with the hashing that curve/scheme/fourq.h leaves to its caller.
 * However a context is started, its input is the whole message. */
#include <openssl/buffer.h>

#include "provider/codec/asn1.h"
#include "provider/core/hash_stack.h"
#include "provider/core/params.h"
#include "provider/core/report.h"
#include "provider/native/fourq_key.h"

#define HASH_BYTES ((size_t)2 * FOURQ_BYTES)
#define SIGNATURE_BYTES ((size_t)2 * FOURQ_BYTES)

/* SHA-512 of those of the two prefixes that are there, and then the rest. */
static bool hash(const struct key *key, uint8_t out[HASH_BYTES], const uint8_t *first,
                 const uint8_t *second, struct bytes rest)
{
    const EVP_MD *sha512 = provider_hash(key->provider, HASH_SHA512);
    EVP_MD_CTX *state = EVP_MD_CTX_new(); /* which libcrypto wipes as it frees it */
    const bool is_hashed = sha512 && state && EVP_DigestInit_ex2(state, sha512, NULL) &&
                           EVP_DigestUpdate(state, first, FOURQ_BYTES) &&
                           (!second || EVP_DigestUpdate(state, second, FOURQ_BYTES)) &&
                           EVP_DigestUpdate(state, rest.data, rest.size) &&
                           EVP_DigestFinal_ex(state, out, NULL);

    EVP_MD_CTX_free(state);
    return is_hashed;
}

static bool hash_secret(const struct key *key, uint8_t out[HASH_BYTES], const uint8_t *secret,
                        struct bytes rest)
{
    const bool is_hashed = hash(key, out, secret, NULL, rest);

    ct_classify(out, HASH_BYTES); /* a checker may have lost track of it in the hash */
    wipe_hash_stack();
    return is_hashed;
}

bool schnorrq_expand(struct fourq_key *key)
{
    return hash_secret(&key->key, key->secret.hash, key->secret.half, (struct bytes){0});
}

/* `signature` may overlap the message. */
static bool sign_message(const struct fourq_key *key, uint8_t *signature, struct bytes message)
{
    uint8_t nonce[HASH_BYTES], challenge[HASH_BYTES], made[SIGNATURE_BYTES];
    struct affine_point commitment;
    bool is_signed = hash_secret(&key->key, nonce, key->secret.hash + FOURQ_BYTES, message);

    if (is_signed) {
        fourq_public_key(key->group, &commitment, made, nonce);
        is_signed = hash(&key->key, challenge, made, key->public_half, message);
    }
    if (is_signed) {
        schnorrq_respond(key->group, made, key->secret.hash, nonce, challenge);
        memcpy(signature, made, sizeof made);
    }
    ct_wipe(nonce, sizeof nonce);
    ct_wipe(challenge, sizeof challenge);
    ct_wipe(&commitment, sizeof commitment);
    return is_signed;
}

struct signer {
    struct provider *provider;
    struct key *key;
    /* Of a message that comes in parts, as `pkeyutl -rawin` sends it. They cannot be hashed as
     * they come, since R goes first. NULL until there is one. */
    BUF_MEM *parts;
};

static void *newctx(void *provctx, ossl_unused const char *query)
{
    return OPENSSL_memdup(&(struct signer){.provider = provctx}, sizeof(struct signer));
}

static void freectx(void *context)
{
    struct signer *signer = context;

    BUF_MEM_free(signer->parts);
    key_free(signer->key);
    OPENSSL_free(signer);
}

static struct bytes message_so_far(const struct signer *signer)
{
    return signer->parts ? (struct bytes){(uint8_t *)signer->parts->data, signer->parts->length}
                         : (struct bytes){0};
}

static int update(void *context, const unsigned char *part, size_t size)
{
    struct signer *signer = context;
    const size_t start = message_so_far(signer).size;

    if (size == 0)
        return 1;
    if (!signer->parts)
        signer->parts = BUF_MEM_new();
    if (!signer->parts || !BUF_MEM_grow_clean(signer->parts, start + size))
        return FAIL(signer->provider, ERR_R_MALLOC_FAILURE,
                    "schnorrq has no room for a message of %zu bytes", start + size);
    memcpy(signer->parts->data + start, part, size);
    return 1;
}

static void *dupctx(void *context)
{
    const struct signer *signer = context;
    const struct bytes message = message_so_far(signer);
    struct signer *copy = newctx(signer->provider, NULL);

    if (!copy)
        return NULL;
    copy->key = key_hold(signer->key);
    if (update(copy, message.data, message.size))
        return copy;
    freectx(copy);
    return NULL;
}

/* Without a key, a context starts again with the one that it has. */
static int init(void *context, void *keydata, const OSSL_PARAM params[])
{
    struct signer *signer = context;
    const OSSL_PARAM *label = OSSL_PARAM_locate_const(params, "context-string");

    /* To ignore it would silently take away the separation that its caller counts on. */
    if (label && label->data_size > 0)
        return FAIL(signer->provider, PROV_R_NOT_SUPPORTED, "schnorrq takes no context-string");
    BUF_MEM_free(signer->parts);
    signer->parts = NULL;
    if (keydata) {
        key_hold(keydata);
        key_free(signer->key);
        signer->key = keydata;
    }
    return signer->key || FAIL(signer->provider, PROV_R_NO_KEY_SET, "there is no key to use");
}

/* To name its own hash changes nothing. CMS must name one, and so must certificates before 3.2. */
static int digest_init(void *context, const char *digest, void *keydata, const OSSL_PARAM params[])
{
    struct provider *provider = ((struct signer *)context)->provider;

    if (digest && *digest) {
        const EVP_MD *own = provider_hash(provider, HASH_SHA512);

        if (!own)
            return 0;
        if (!EVP_MD_is_a(own, digest))
            return FAIL(provider, PROV_R_INVALID_DIGEST,
                        "schnorrq has its own hash, SHA-512, and cannot take %s", digest);
    }
    return init(context, keydata, params);
}

static int sign(void *context, unsigned char *signature, size_t *signature_size, size_t room,
                const unsigned char *message, size_t size)
{
    const struct key *key = ((const struct signer *)context)->key;

    if (signature) {
        if (!key_needs_room(key, &room, SIGNATURE_BYTES, "signature") || !key_needs_private(key))
            return 0;
        key_trace(key, "sign");
        if (!sign_message(as_fourq_key(key), signature, (struct bytes){message, size}))
            return 0;
    }
    *signature_size = SIGNATURE_BYTES;
    return 1;
}

static int verify(void *context, const unsigned char *signature, size_t signature_size,
                  const unsigned char *message, size_t size)
{
    const struct key *key = ((const struct signer *)context)->key;
    const struct fourq_key *own = as_fourq_key(key);
    uint8_t challenge[HASH_BYTES];

    if (!key_needs_public(key))
        return 0;
    key_trace(key, "verify");
    if (signature_size != SIGNATURE_BYTES)
        return FAIL(key->provider, PROV_R_INVALID_SIGNATURE_SIZE, "%s: a signature has %zu bytes",
                    key->curve_name, SIGNATURE_BYTES);
    return hash(key, challenge, signature, own->public_half, (struct bytes){message, size}) &&
           (schnorrq_verify_vartime(own->group, &own->point, signature, challenge) ||
            FAIL(key->provider, EC_REASON(EC_R_BAD_SIGNATURE), "%s: the signature does not match",
                 key->curve_name));
}

static int sign_final(void *context, unsigned char *signature, size_t *signature_size, size_t room)
{
    const struct bytes message = message_so_far(context);

    return sign(context, signature, signature_size, room, message.data, message.size);
}

static int verify_final(void *context, const unsigned char *signature, size_t signature_size)
{
    const struct bytes message = message_so_far(context);

    return verify(context, signature, signature_size, message.data, message.size);
}

#define GETTABLE(PLAIN, CALL)                                                                      \
    CALL(octet_string, OSSL_SIGNATURE_PARAM_ALGORITHM_ID,                                          \
         signer->key &&asn1_answer_algorithm(param, signer->key->algorithm->oid))

DEFINE_CONTEXT_HALF(signer, get, GET_PARAMS, GETTABLE, )

const OSSL_DISPATCH schnorrq_functions[] = {
    DISPATCH(SIGNATURE_NEWCTX, signature_newctx, newctx),
    DISPATCH(SIGNATURE_FREECTX, signature_freectx, freectx),
    DISPATCH(SIGNATURE_DUPCTX, signature_dupctx, dupctx),
    DISPATCH(SIGNATURE_SIGN_INIT, signature_sign_init, init),
    DISPATCH(SIGNATURE_VERIFY_INIT, signature_verify_init, init),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, signature_sign_message_init, init),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, signature_verify_message_init, init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, digest_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init, digest_init),
    DISPATCH(SIGNATURE_SIGN, signature_sign, sign),
    DISPATCH(SIGNATURE_VERIFY, signature_verify, verify),
    DISPATCH(SIGNATURE_DIGEST_SIGN, signature_digest_sign, sign),
    DISPATCH(SIGNATURE_DIGEST_VERIFY, signature_digest_verify, verify),
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, signature_digest_sign_update, update),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, signature_digest_verify_update, update),
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final, sign_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final, verify_final),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, get_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, gettable_params),
    DISPATCH_END,
};
