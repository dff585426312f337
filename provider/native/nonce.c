#include "provider/native/nonce.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "provider/core/report.h"

#define RANDOM_BYTES 32

/* A real curve needs one or two. In a toy group, some digests have no signature at all. */
#define ATTEMPTS_MAX 1000

/* `next` gives false on an error. A nonce out of range is no error. */
typedef bool nonce_source(void *state, struct number *nonce);

static bool sign_with(const struct group_key *key, nonce_source *next, void *state,
                      struct signature *signature, struct bytes digest)
{
    struct number nonce;
    bool is_signed = false;

    for (unsigned i = 0; i < ATTEMPTS_MAX && !is_signed && next(state, &nonce); i++) {
        ct_classify(&nonce, sizeof nonce); /* a checker may have lost track of it in the hash */
        is_signed =
            ecdsa_sign(key->group, signature, &key->scalar, &nonce, digest.data, digest.size);
    }
    ct_wipe(&nonce, sizeof nonce);
    return is_signed || FAIL(key->key.provider, PROV_R_FAILED_TO_SIGN, "%s: no nonce was found",
                             key->key.curve_name);
}

struct hedged {
    const struct group *group;
    const EVP_MD *sha512;
    EVP_MD_CTX *hash;
    struct bytes digest;
    uint32_t counter;
    uint8_t prefix[4 + NUMBER_BYTES + RANDOM_BYTES]; /* counter, d, randomness */
    size_t prefix_size;
    uint8_t blocks[2 * SHA512_DIGEST_LENGTH];
};

_Static_assert(SCALAR_SEED_BYTES_MAX <= 2 * SHA512_DIGEST_LENGTH, "two blocks make any seed");

static bool next_hedged(void *context, struct number *nonce)
{
    struct hedged *state = context;

    for (size_t made = 0; made < group_scalar_seed_bytes(state->group);
         made += SHA512_DIGEST_LENGTH) {
        uint64_t counter = state->counter++;

        words_to_bytes(state->prefix, 4, &counter);
        if (!EVP_DigestInit_ex2(state->hash, state->sha512, NULL) ||
            !EVP_DigestUpdate(state->hash, state->prefix, state->prefix_size) ||
            !EVP_DigestUpdate(state->hash, state->digest.data, state->digest.size) ||
            !EVP_DigestFinal_ex(state->hash, state->blocks + made, NULL))
            return false;
    }
    group_scalar_from_seed(state->group, nonce, state->blocks);
    return true;
}

bool sign_with_random_nonce(const struct group_key *key, EVP_MD_CTX *hash,
                            struct signature *signature, struct bytes digest)
{
    size_t key_end = 4 + group_sizes(key->group)->scalar_bytes;
    struct hedged state = {
        .group = key->group,
        .sha512 = provider_hash(key->key.provider, HASH_SHA512),
        .hash = hash,
        .digest = digest,
        .prefix_size = key_end + RANDOM_BYTES,
    };

    group_encode_scalar(key->group, state.prefix + 4, &key->scalar);
    bool is_signed = state.sha512 &&
                     provider_random(key->key.provider, state.prefix + key_end, RANDOM_BYTES) &&
                     sign_with(key, next_hedged, &state, signature, digest);
    ct_wipe(&state, sizeof state);
    return is_signed;
}

/* The generator of RFC 6979, section 3.2, in its letters. */
struct deterministic {
    const struct group *group;
    EVP_MAC_CTX *hmac;
    size_t size; /* of K and V */
    bool has_drawn;
    uint8_t k[EVP_MAX_MD_SIZE], v[EVP_MAX_MD_SIZE], t[NUMBER_BYTES + EVP_MAX_MD_SIZE];
    uint8_t seed[1 + 2 * NUMBER_BYTES]; /* a separator, x and h1 */
};

/* out = HMAC_K(V, the first `seed_size` bytes of the seed) */
static bool hmac(struct deterministic *state, uint8_t *out, size_t seed_size)
{
    size_t written;

    return EVP_MAC_init(state->hmac, state->k, state->size, NULL) &&
           EVP_MAC_update(state->hmac, state->v, state->size) &&
           EVP_MAC_update(state->hmac, state->seed, seed_size) &&
           EVP_MAC_final(state->hmac, out, &written, state->size);
}

/* Steps d and e, f and g, or h.3. */
static bool stir(struct deterministic *state, uint8_t separator, size_t seed_size)
{
    state->seed[0] = separator;
    return hmac(state, state->k, seed_size) && hmac(state, state->v, 0);
}

static bool next_deterministic(void *context, struct number *nonce)
{
    struct deterministic *state = context;
    size_t wanted = group_sizes(state->group)->scalar_bytes;

    if (state->has_drawn ? !stir(state, 0, 1)
                         : !stir(state, 0, 1 + 2 * wanted) || !stir(state, 1, 1 + 2 * wanted))
        return false;
    state->has_drawn = true;
    for (size_t made = 0; made < wanted; made += state->size) {
        if (!hmac(state, state->v, 0))
            return false;
        memcpy(state->t + made, state->v, state->size);
    }
    ecdsa_truncate(state->group, nonce, state->t, wanted);
    return true;
}

bool sign_with_deterministic_nonce(const struct group_key *key, const EVP_MD *hash,
                                   struct signature *signature, struct bytes digest)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, (char *)EVP_MD_get0_name(hash), 0),
        OSSL_PARAM_END,
    };
    EVP_MAC *mac = EVP_MAC_fetch(key->key.provider->libctx, OSSL_MAC_NAME_HMAC, NULL);
    struct deterministic state = {
        .group = key->group,
        .hmac = mac ? EVP_MAC_CTX_new(mac) : NULL,
        .size = (size_t)EVP_MD_get_size(hash),
    };
    struct number reduced;

    memset(state.v, 1, sizeof state.v);
    ecdsa_digest_to_scalar(key->group, &reduced, digest.data, digest.size);
    group_encode_scalar(key->group, state.seed + 1, &key->scalar);
    group_encode_scalar(key->group, state.seed + 1 + group_sizes(key->group)->scalar_bytes,
                        &reduced);
    bool is_signed = state.hmac && EVP_MAC_CTX_set_params(state.hmac, params) &&
                     sign_with(key, next_deterministic, &state, signature, digest);
    EVP_MAC_CTX_free(state.hmac);
    EVP_MAC_free(mac);
    ct_wipe(&state, sizeof state);
    return is_signed;
}
