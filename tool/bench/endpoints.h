/* A TLS 1.3 client and server that shake hands in memory, in one thread and without tickets. */
#ifndef TOOL_BENCH_ENDPOINTS_H
#define TOOL_BENCH_ENDPOINTS_H

#include <openssl/ssl.h>

#include "tool/bench/workload.h"

enum side { SIDE_CLIENT, SIDE_SERVER, SIDE_COUNT };

struct endpoints {
    SSL_CTX *context[SIDE_COUNT];
    double seconds[SIDE_COUNT];    /* that each side has spent in all handshakes so far */
    const OSSL_PROVIDER *provider; /* that must hold the key share */
    bool may_be_hybrid;            /* whose share shows no provider */
};

struct handshake_kind {
    const char *group;             /* NULL for OpenSSL's default list */
    const char *certificate_curve; /* of the root and the leaf: a standard one, ED25519 or ED448 */
    bool client_verifies; /* the certificate's chain; it always checks the handshake's signature */
};

/* Whatever the result, endpoints_close() must follow. */
bool endpoints_open(struct endpoints *endpoints, const struct party *party,
                    struct handshake_kind kind);
void endpoints_close(struct endpoints *endpoints);

/* One full handshake, as `struct contender` wants it. */
bool endpoints_shake_hands(void *endpoints, size_t turn);

#endif
