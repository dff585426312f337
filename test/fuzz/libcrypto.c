/* Only the deprecated calls verify without passing through a provider. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include "test/fuzz/libcrypto.h"

#include <openssl/err.h>

#include "test/support/support.h"

static EC_POINT *point_to_libcrypto(const EC_GROUP *group, const struct point *point)
{
    EC_POINT *result = EC_POINT_new(group);
    BIGNUM *x = number_to_bignum(&point->x), *y = number_to_bignum(&point->y);

    REQUIRE(result && EC_POINT_set_affine_coordinates(group, result, x, y, NULL));
    BN_free(x);
    BN_free(y);
    return result;
}

static void point_from_libcrypto(const EC_GROUP *group, struct point *r, const EC_POINT *point)
{
    BIGNUM *x = BN_new(), *y = BN_new();

    REQUIRE(EC_POINT_get_affine_coordinates(group, point, x, y, NULL));
    r->x = number_from_bignum(x);
    r->y = number_from_bignum(y);
    BN_free(x);
    BN_free(y);
}

static EC_GROUP *bare_curve(const struct curve *curve)
{
    BIGNUM *a = number_to_bignum(&curve->a), *b = number_to_bignum(&curve->b);
    BIGNUM *modulus = number_to_bignum(&curve->p);
    EC_GROUP *group = NULL;

    if (curve->family == FAMILY_PRIME)
        group = EC_GROUP_new_curve_GFp(modulus, a, b, NULL);
#ifndef OPENSSL_NO_EC2M
    if (curve->family == FAMILY_BINARY) {
        BN_one(modulus);
        for (const unsigned *exponent = curve->poly; *exponent; exponent++)
            BN_set_bit(modulus, (int)*exponent);
        group = EC_GROUP_new_curve_GF2m(modulus, a, b, NULL);
    }
#endif
    BN_free(a);
    BN_free(b);
    BN_free(modulus);
    return group;
}

EC_GROUP *libcrypto_group(const struct curve *curve)
{
    EC_GROUP *group = curve->family == FAMILY_MODP ? NULL : bare_curve(curve);

    if (!group)
        return NULL;
    struct point base = {.x = curve->gx, .y = curve->gy};
    EC_POINT *generator = point_to_libcrypto(group, &base);
    BIGNUM *n = number_to_bignum(&curve->n), *h = number_to_bignum(&curve->h);

    REQUIRE(EC_GROUP_set_generator(group, generator, n, h));
    EC_POINT_free(generator);
    BN_free(n);
    BN_free(h);
    return group;
}

bool libcrypto_decode(const EC_GROUP *group, struct point *point, struct input bytes)
{
    EC_POINT *decoded = EC_POINT_new(group), *multiple = EC_POINT_new(group);
    bool is_valid =
        EC_POINT_oct2point(group, decoded, bytes.data, bytes.size, NULL) &&
        !EC_POINT_is_at_infinity(group, decoded) &&
        (BN_is_one(EC_GROUP_get0_cofactor(group)) ||
         (EC_POINT_mul(group, multiple, NULL, decoded, EC_GROUP_get0_order(group), NULL) &&
          EC_POINT_is_at_infinity(group, multiple)));

    if (is_valid)
        point_from_libcrypto(group, point, decoded);
    EC_POINT_free(decoded);
    EC_POINT_free(multiple);
    ERR_clear_error();
    return is_valid;
}

void libcrypto_multiply(const EC_GROUP *group, struct point *r, const struct number *k,
                        const struct point *point)
{
    EC_POINT *base = point ? point_to_libcrypto(group, point) : NULL;
    EC_POINT *product = EC_POINT_new(group);
    BIGNUM *scalar = number_to_bignum(k);

    REQUIRE(EC_POINT_mul(group, product, base ? NULL : scalar, base, base ? scalar : NULL, NULL));
    point_from_libcrypto(group, r, product);
    EC_POINT_free(base);
    EC_POINT_free(product);
    BN_free(scalar);
}

bool libcrypto_verify(const EC_GROUP *group, const struct signature *signature,
                      const struct point *key, struct input digest)
{
    EC_KEY *their_key = EC_KEY_new();
    EC_POINT *point = point_to_libcrypto(group, key);
    ECDSA_SIG *pair = ECDSA_SIG_new();

    REQUIRE(EC_KEY_set_group(their_key, group) && EC_KEY_set_public_key(their_key, point) &&
            ECDSA_SIG_set0(pair, number_to_bignum(&signature->r), number_to_bignum(&signature->s)));
    bool is_valid = ECDSA_do_verify(digest.data, (int)digest.size, pair, their_key) == 1;
    ECDSA_SIG_free(pair);
    EC_POINT_free(point);
    EC_KEY_free(their_key);
    ERR_clear_error();
    return is_valid;
}

void libcrypto_power(const struct curve *curve, struct point *r, const struct number *k,
                     const struct point *base)
{
    BIGNUM *value =
        base ? words_to_bignum(base->residue, RESIDUE_WORDS) : number_to_bignum(&curve->gx);
    BIGNUM *p = NULL, *exponent = number_to_bignum(k), *power = BN_new();

    REQUIRE(BN_hex2bn(&p, curve->safe_prime));
    BN_CTX *scratch = BN_CTX_new();
    uint8_t bytes[ELEMENT_BYTES_MAX];

    REQUIRE(BN_mod_exp(power, value, exponent, p, scratch) &&
            BN_bn2binpad(power, bytes, sizeof bytes) > 0);
    words_from_bytes(r->residue, RESIDUE_WORDS, bytes, sizeof bytes);
    BN_CTX_free(scratch);
    BN_free(value);
    BN_free(p);
    BN_free(exponent);
    BN_free(power);
}
