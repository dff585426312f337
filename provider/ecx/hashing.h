/* EdDSA's hashing (RFC 8032), around the arithmetic of curve/scheme/eddsa.h. A function that fails
 * has raised an error, unless memory ran out. */
#ifndef PROVIDER_ECX_HASHING_H
#define PROVIDER_ECX_HASHING_H

#include "provider/ecx/key.h"

#define ECX_PREHASH_BYTES 64
#define ECX_CONTEXT_BYTES_MAX 255

/* What is signed. `dom` starts the hashes of the nonce and the challenge: a label, two bytes and
 * the context string, or nothing at all in plain Ed25519. */
struct ecx_message {
    const char *label; /* NULL for no dom */
    bool is_prehashed;
    struct bytes context, body;
};

/* Fills secret.hash from secret.half. */
bool ecx_expand(struct key *key);

bool ecx_prehash(const struct key *key, uint8_t digest[ECX_PREHASH_BYTES], struct bytes body);

/* `signature` may overlap the message. */
bool ecx_sign(const struct key *key, uint8_t *signature, const struct ecx_message *message);

/* A wrong signature is no error. */
bool ecx_verify(const struct key *key, const uint8_t *signature, const struct ecx_message *message);

#endif
