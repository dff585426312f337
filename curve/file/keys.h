/* The keys of a curve file. */
#ifndef CURVE_FILE_KEYS_H
#define CURVE_FILE_KEYS_H

enum curve_key {
    CURVE_KEY_NAME,
    CURVE_KEY_FIELD,
    CURVE_KEY_P,
    CURVE_KEY_M,
    CURVE_KEY_OMEGA,
    CURVE_KEY_POLY,
    CURVE_KEY_A,
    CURVE_KEY_B,
    CURVE_KEY_G,
    CURVE_KEY_GX,
    CURVE_KEY_GY,
    CURVE_KEY_N,
    CURVE_KEY_H,
    CURVE_KEY_OID,
    CURVE_KEY_TLS_GROUP,
    CURVE_KEY_TLS_SIGALG,
    CURVE_KEY_EC_OID,
    CURVE_KEY_ALLOW_WEAK,
    CURVE_KEY_COUNT
};

const char *curve_key_name(enum curve_key key);

#endif
