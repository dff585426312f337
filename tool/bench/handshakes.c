/* Full TLS 1.3 handshakes in memory, client and server in one thread. Both contenders have a
 * P-256 certificate and no session tickets, so only the key exchange differs. */
#include <openssl/ssl.h>

#include "tool/bench/match.h"
#include "tool/command.h"
#include "tool/timing.h"

#define FLIGHTS_MAX 4

struct endpoints {
    SSL_CTX *client, *server;
    const OSSL_PROVIDER *provider; /* that must hold the key share */
};

static bool add_certificate(SSL_CTX *server, OSSL_LIB_CTX *libctx)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-256");
    X509 *certificate = X509_new_ex(libctx, NULL);
    bool ok = key && certificate && X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
              X509_gmtime_adj(X509_getm_notAfter(certificate), 3600) &&
              X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()) &&
              SSL_CTX_use_cert_and_key(server, certificate, key, NULL, 1);

    X509_free(certificate);
    EVP_PKEY_free(key);
    return ok;
}

static bool configure(SSL_CTX *context, const char *group)
{
    if (!context)
        return false;
    SSL_CTX_set_security_level(context, 0);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    return SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) &&
           SSL_CTX_set_num_tickets(context, 0) && SSL_CTX_set1_groups_list(context, group);
}

static bool set_up(struct endpoints *endpoints, const struct party *party, const char *group)
{
    endpoints->provider = party->provider;
    endpoints->client = SSL_CTX_new_ex(party->libctx, NULL, TLS_client_method());
    endpoints->server = SSL_CTX_new_ex(party->libctx, NULL, TLS_server_method());
    return configure(endpoints->client, group) && configure(endpoints->server, group) &&
           add_certificate(endpoints->server, party->libctx);
}

static bool converse(SSL *client, SSL *server)
{
    BIO *near, *far;

    if (!BIO_new_bio_pair(&near, 0, &far, 0))
        return false;
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    for (unsigned flight = 0; flight < FLIGHTS_MAX; flight++) {
        bool client_is_done = SSL_connect(client) == 1;

        if (SSL_accept(server) == 1 && client_is_done)
            return true;
    }
    return false;
}

static bool shake_hands(void *context, size_t turn)
{
    const struct endpoints *endpoints = context;
    SSL *client = SSL_new(endpoints->client), *server = SSL_new(endpoints->server);
    EVP_PKEY *share = NULL;
    bool ok = client && server && converse(client, server) &&
              SSL_get_peer_tmp_key(client, &share) &&
              EVP_PKEY_get0_provider(share) == endpoints->provider;

    (void)turn;
    EVP_PKEY_free(share);
    SSL_free(client);
    SSL_free(server);
    return ok;
}

bool measure_handshakes(const struct match *match)
{
    struct endpoints endpoints[2] = {0};
    struct contender sides[] = {{.run = shake_hands, .context = &endpoints[0]},
                                {.run = shake_hands, .context = &endpoints[1]}};
    const char *name = match->subject->name;

    if (match->subject->type && !match->subject->type->tls_group)
        return refuse("%s has no tls_group", name);
    bool ok = set_up(&endpoints[0], &match->ours, name) &&
              set_up(&endpoints[1], &match->exchange_peer, "X25519") &&
              time_contenders(sides, COUNT_OF(sides));

    if (ok)
        report_comparison(match, "handshake", sides[0].seconds, "X25519", sides[1].seconds);
    else
        refuse("%s: cannot complete a TLS 1.3 handshake on this group", name);
    for (size_t i = 0; i < COUNT_OF(endpoints); i++) {
        SSL_CTX_free(endpoints[i].client);
        SSL_CTX_free(endpoints[i].server);
    }
    return ok;
}
