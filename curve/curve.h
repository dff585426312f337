/* A curve as data. Built-in curves, standard curves and users' files all become this record. */
#ifndef CURVE_CURVE_H
#define CURVE_CURVE_H

#include <stdint.h>

enum family {
    FAMILY_PRIME,     /* y^2 = x^3 + ax + b over GF(p) */
    FAMILY_OEF,       /* the same over GF(p)[X] / (X^degree - omega) */
    FAMILY_BINARY,    /* y^2 + xy = x^3 + ax^2 + b over GF(2)[z] / poly */
    FAMILY_QUADRATIC, /* the same over that field's extension by u^2 + u + 1 */
    FAMILY_MODP,      /* no curve: the powers of gx modulo p, of prime order (p - 1) / 2 */
};

struct endomorphism;

/* Numbers are lower-case hex without a prefix or leading zeros. Field elements are in their
 * canonical numbering (docs/formats.md). A MODP group has only `p` and `gx`. */
struct curve {
    const char *name;
    enum family family;
    const char *p;
    unsigned degree;
    const char *omega;
    unsigned poly[5]; /* exponents, descending, ending with 0 */
    const char *a, *b;
    const char *gx, *gy;
    const char *n, *h;
    const struct endomorphism *endomorphism; /* optional: see endomorphism.h */
};

/* A curve with the identifiers that make it an algorithm of its own in OpenSSL. */
struct key_type {
    struct curve curve;
    const char *oid;
    uint16_t tls_group, tls_sigalg; /* 0: not offered for that use */
    unsigned security_bits;
    const char *digest; /* "SHA256", "SHA384" or "SHA512"; NULL if it cannot sign */
};

#endif
