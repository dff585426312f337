#include "test/support/operations.h"

struct operands operands;

static const uint8_t message[] = "message";

void operands_init(OSSL_LIB_CTX *libctx, const char *name)
{
    const char *colon = strchr(name, ':');

    operands = (struct operands){libctx, colon ? "EC" : name, .group = colon ? colon + 1 : NULL};

    const struct ecx_type_facts *ecx = ecx_facts_of(name);
    operands.raw_bytes = ecx ? ecx->bytes : 0;
    operands.digest = ecx ? NULL : "SHA256";
}

void operands_clear(void)
{
    EVP_PKEY_free(operands.key);
    EVP_PKEY_free(operands.peer);
    EVP_PKEY_free(operands.made);
}

static EVP_PKEY_CTX *begin_making(void)
{
    EVP_PKEY_free(operands.made);
    operands.made = NULL;
    return EVP_PKEY_CTX_new_from_name(operands.libctx, operands.type, NULL);
}

static EVP_PKEY_CTX *begin_using(void)
{
    return EVP_PKEY_CTX_new_from_pkey(operands.libctx, operands.key, NULL);
}

static bool end(EVP_PKEY_CTX *context, bool succeeded)
{
    EVP_PKEY_CTX_free(context);
    return succeeded;
}

static size_t *room_of(struct blob *blob)
{
    blob->size = sizeof blob->bytes;
    return &blob->size;
}

bool op_generate(void)
{
    EVP_PKEY_CTX *context = begin_making();

    return end(context,
               EVP_PKEY_keygen_init(context) > 0 &&
                   (!operands.group || EVP_PKEY_CTX_set_group_name(context, operands.group) > 0) &&
                   EVP_PKEY_generate(context, &operands.made) > 0);
}

static bool import(OSSL_PARAM part)
{
    EVP_PKEY_CTX *context = begin_making();
    OSSL_PARAM params[] = {part, OSSL_PARAM_END, OSSL_PARAM_END};

    if (operands.group)
        params[1] = OSSL_PARAM_construct_utf8_string("group", (char *)operands.group, 0);
    return end(context,
               EVP_PKEY_fromdata_init(context) > 0 &&
                   EVP_PKEY_fromdata(context, &operands.made, EVP_PKEY_KEYPAIR, params) > 0);
}

bool op_import_private(void)
{
    if (operands.raw_bytes)
        return import(
            (OSSL_PARAM)OSSL_PARAM_octet_string("priv", &operands.scalar, operands.raw_bytes));
    return import((OSSL_PARAM)OSSL_PARAM_BN("priv", &operands.scalar, sizeof operands.scalar));
}

bool op_import_public(void)
{
    return import(
        (OSSL_PARAM)OSSL_PARAM_octet_string("pub", operands.point.bytes, operands.point.size));
}

bool op_decode(void)
{
    EVP_PKEY_free(operands.made);
    operands.made = decode_key(operands.libctx, operands.file.bytes, operands.file.size);
    return operands.made != NULL;
}

bool op_check(void)
{
    EVP_PKEY_CTX *context = begin_using();

    return end(context, EVP_PKEY_check(context) > 0);
}

static bool derive_with(const OSSL_PARAM *params)
{
    EVP_PKEY_CTX *context = begin_using();

    return end(context,
               EVP_PKEY_derive_init_ex(context, params) > 0 &&
                   EVP_PKEY_derive_set_peer(context, operands.peer) > 0 &&
                   EVP_PKEY_derive(context, operands.secret.bytes, room_of(&operands.secret)) > 0);
}

bool op_derive(void)
{
    return derive_with(NULL);
}

bool op_derive_with_cofactor(void)
{
    static int on = 1;
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &on), OSSL_PARAM_END};

    return derive_with(params);
}

static bool sign_with(const OSSL_PARAM *params)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool is_signed = EVP_DigestSignInit_ex(context, NULL, operands.digest, operands.libctx, NULL,
                                           operands.key, params) > 0 &&
                     EVP_DigestSign(context, operands.signature.bytes, room_of(&operands.signature),
                                    message, sizeof message) > 0;

    EVP_MD_CTX_free(context);
    return is_signed;
}

bool op_sign(void)
{
    return sign_with(NULL);
}

bool op_sign_deterministically(void)
{
    return sign_with(deterministic_nonce);
}

bool op_verify(void)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool is_valid = EVP_DigestVerifyInit_ex(context, NULL, operands.digest, operands.libctx, NULL,
                                            operands.key, NULL) > 0 &&
                    EVP_DigestVerify(context, operands.signature.bytes, operands.signature.size,
                                     message, sizeof message) > 0;

    EVP_MD_CTX_free(context);
    return is_valid;
}

bool op_encapsulate(void)
{
    EVP_PKEY_CTX *context = begin_using();

    return end(context, EVP_PKEY_encapsulate_init(context, NULL) > 0 &&
                            EVP_PKEY_encapsulate(
                                context, operands.ciphertext.bytes, room_of(&operands.ciphertext),
                                operands.secret.bytes, room_of(&operands.secret)) > 0);
}

bool op_decapsulate(void)
{
    EVP_PKEY_CTX *context = begin_using();

    return end(context,
               EVP_PKEY_decapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_decapsulate(context, operands.secret.bytes, room_of(&operands.secret),
                                        operands.ciphertext.bytes, operands.ciphertext.size) > 0);
}
