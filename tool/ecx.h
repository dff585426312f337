/* The key types that the setting `replace_ecx` takes over from OpenSSL. */
#ifndef TOOL_ECX_H
#define TOOL_ECX_H

#include <stdint.h>

#include "curve/edwards/group.h"

struct ecx_type {
    const char *name;
    const char *name_in_speed; /* of `openssl speed` */
    const struct edwards_curve *curve;
    unsigned field_bits, security_bits;
    uint16_t tls_group, tls_sigalg; /* a type either derives or signs, and the other is 0 */
};

#define ECX_TYPES 4
extern const struct ecx_type ecx_types[ECX_TYPES];

/* Ignores case. NULL if there is none. */
const struct ecx_type *ecx_type_find(const char *name);

#endif
