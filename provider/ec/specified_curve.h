/* Explicit parameters in DER: SpecifiedECDomain of SEC 1, section C.2. */
#ifndef PROVIDER_EC_SPECIFIED_CURVE_H
#define PROVIDER_EC_SPECIFIED_CURVE_H

#include <openssl/asn1.h>

#include "curve/explicit.h"
#include "provider/core/bytes.h"

/* What a file says, not yet judged. Numbers are not negative, and of any size. */
struct specified_curve {
    long poly[5];
    size_t terms; /* 3 or 5, in the order that should be descending; 0 for a prime field */
    struct bytes number[EXPLICIT_NUMBERS]; /* without p if there are terms; optional cofactor */
    struct bytes generator, seed;          /* the seed is optional */
    bool is_unusual; /* a later version, a hash, or a seed that ends within a byte */
    void *storage;   /* that the bytes point into, once read */
};

enum specified_reading {
    SPECIFIED_READ,
    SPECIFIED_ABSENT, /* it names no prime or binary field, so it is some other structure */
    SPECIFIED_MALFORMED,
    SPECIFIED_NORMAL_BASIS,
};

/* May leave errors on OpenSSL's queue. Clear `curve` afterwards, whatever the result. */
enum specified_reading specified_curve_read(struct specified_curve *curve, const ASN1_TYPE *der);
void specified_curve_clear(struct specified_curve *curve);

/* NULL if memory runs out. */
ASN1_TYPE *specified_curve_write(const struct specified_curve *curve);

#endif
