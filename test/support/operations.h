/* Operations through EVP for tests that watch the stack. Unlike those of evp.h, they keep their
 * inputs and outputs off it, and assert nothing. Each returns whether it succeeded. */
#ifndef TEST_SUPPORT_OPERATIONS_H
#define TEST_SUPPORT_OPERATIONS_H

#include "test/support/evp.h"

extern struct operands {
    OSSL_LIB_CTX *libctx;
    const char *type, *group; /* the group is NULL unless the type is EC */
    size_t raw_bytes;   /* of a key of X25519 or its siblings, which starts `scalar`; else 0 */
    const char *digest; /* NULL for EdDSA */
    EVP_PKEY *key, *peer;
    EVP_PKEY *made;       /* by the last generation, import or decoding */
    struct number scalar; /* to import */
    struct blob point;    /* to import */
    struct blob file;     /* to decode */
    struct blob signature, ciphertext, secret;
} operands;

/* Takes a name as evp.h does. operands_clear() frees the keys. */
void operands_init(OSSL_LIB_CTX *libctx, const char *name);
void operands_clear(void);

bool op_generate(void);
bool op_import_private(void);
bool op_import_public(void);
bool op_decode(void);
bool op_check(void);
bool op_derive(void);
bool op_derive_with_cofactor(void);
bool op_sign(void);
bool op_sign_deterministically(void);
bool op_verify(void);
bool op_encapsulate(void);
bool op_decapsulate(void);

#endif
