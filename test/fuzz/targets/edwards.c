/* Fields: a type, a private key, a public key, a signature and a message. Keys and signatures are
 * cut or padded with zeros to their size. Every backend must answer as the default provider does.
 */
#include "curve/scheme/eddsa.h"
#include "curve/scheme/xdh.h"
#include "test/fuzz/input.h"
#include "test/support/evp.h"

#define HASH_BYTES_MAX (2 * EDDSA_BYTES_MAX)

static OSSL_LIB_CTX *stock;

struct trial {
    const struct ecx_type_facts *type;
    const struct edwards_curve *curve;
    struct blob private_key, other_key, signature, message;

    /* The default provider's answers. `result` is a secret, which may be empty, or a signature. */
    struct blob public_key, result;
    bool is_valid;
};

static struct blob take_blob(struct input *input, size_t size)
{
    struct input field = take_field(input);
    struct blob blob = blob_of(field.data, field.size);

    blob.size = size;
    return blob;
}

static void ask_stock(struct trial *trial)
{
    EVP_PKEY *own = import_raw(stock, trial->type->name, "priv", trial->private_key);
    EVP_PKEY *other = import_raw(stock, trial->type->name, "pub", trial->other_key);

    REQUIRE(own && other);
    trial->public_key = get_octets(own, "pub");
    if (trial->type->signs) {
        trial->result = sign(stock, own, "", trial->message, NULL);
        trial->is_valid = verify(stock, other, "", trial->message, trial->signature, NULL) == 1;
    } else {
        trial->result = derive(stock, own, other, NULL);
    }
    EVP_PKEY_free(own);
    EVP_PKEY_free(other);
    ERR_clear_error();
}

static void compare_agreement(const struct trial *trial, struct edwards_group *group)
{
    uint8_t bytes[XDH_BYTES_MAX];

    xdh_public_key(group, bytes, trial->private_key.bytes);
    REQUIRE(memcmp(bytes, trial->public_key.bytes, trial->type->bytes) == 0);
    REQUIRE(xdh_derive(group, bytes, trial->private_key.bytes, trial->other_key.bytes) ==
            (trial->result.size > 0));
    REQUIRE(memcmp(bytes, trial->result.bytes, trial->result.size) == 0);
}

/* H(first), or with a message H(dom || first || second || message). `second` may be NULL. */
static void hash(const struct trial *trial, uint8_t *out, const uint8_t *first,
                 const uint8_t *second, const struct blob *message)
{
    static const char dom[10] = "SigEd448";
    const bool is_448 = trial->curve == &curve448;
    const size_t size = trial->type->bytes;
    EVP_MD *digest = EVP_MD_fetch(stock, is_448 ? "SHAKE256" : "SHA512", NULL);
    EVP_MD_CTX *state = EVP_MD_CTX_new();

    REQUIRE(
        EVP_DigestInit(state, digest) &&
        EVP_DigestUpdate(state, dom, is_448 && message ? sizeof dom : 0) &&
        EVP_DigestUpdate(state, first, size) &&
        (!second || EVP_DigestUpdate(state, second, size)) &&
        (!message || EVP_DigestUpdate(state, message->bytes, message->size)) &&
        (is_448 ? EVP_DigestFinalXOF(state, out, 2 * size) : EVP_DigestFinal(state, out, NULL)));
    EVP_MD_CTX_free(state);
    EVP_MD_free(digest);
}

static void compare_signatures(const struct trial *trial, struct edwards_group *group)
{
    const size_t size = trial->type->bytes;
    uint8_t key[HASH_BYTES_MAX], nonce[HASH_BYTES_MAX], challenge[HASH_BYTES_MAX];
    uint8_t public_key[EDDSA_BYTES_MAX], made[2 * EDDSA_BYTES_MAX];

    hash(trial, key, trial->private_key.bytes, NULL, NULL);
    eddsa_public_key(group, public_key, key);
    REQUIRE(memcmp(public_key, trial->public_key.bytes, size) == 0);

    hash(trial, nonce, key + size, NULL, &trial->message);
    eddsa_commit(group, made, nonce);
    hash(trial, challenge, made, public_key, &trial->message);
    eddsa_respond(group, made, key, nonce, challenge);
    REQUIRE(memcmp(made, trial->result.bytes, 2 * size) == 0);
    REQUIRE(eddsa_verify_vartime(group, public_key, made, challenge));

    hash(trial, challenge, trial->signature.bytes, trial->other_key.bytes, &trial->message);
    REQUIRE(eddsa_verify_vartime(group, trial->other_key.bytes, trial->signature.bytes,
                                 challenge) == trial->is_valid);
}

/* A kept group stays from one input to the next, and so gets its table. */
static void compare(const struct trial *trial, enum backend backend, bool is_kept)
{
    static struct edwards_group *kept[2][BACKEND_COUNT];
    struct edwards_group *fresh = NULL;
    struct edwards_group **group = is_kept ? &kept[trial->curve == &curve448][backend] : &fresh;

    if (!*group)
        *group = edwards_group_new(trial->curve, backend);
    (trial->type->signs ? compare_signatures : compare_agreement)(trial, *group);
    edwards_group_free(fresh);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {data, size};
    struct trial trial = {.type = &ecx_facts[take_blob(&input, 1).bytes[0] % COUNT_OF(ecx_facts)]};

    if (!stock) {
        leave_stderr_alone();
        stock = context_without();
    }
    trial.curve = trial.type->bytes == xdh_bytes(&curve25519) ? &curve25519 : &curve448;
    trial.private_key = take_blob(&input, trial.type->bytes);
    trial.other_key = take_blob(&input, trial.type->bytes);
    trial.signature = take_blob(&input, 2 * trial.type->bytes);
    input = take_field(&input);
    trial.message = blob_of(input.data, input.size);
    ask_stock(&trial);
    for (enum backend backend = BACKEND_PORTABLE; backend < BACKEND_CLASSIC; backend++)
        if (cpu_supports(backend))
            compare(&trial, backend, size % 4 != 0);
    return 0;
}
