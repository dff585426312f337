#include "tool/ecx.h"

#include <strings.h>

const struct ecx_type ecx_types[ECX_TYPES] = {
    {"X25519", "ecdhx25519", &curve25519, 255, 128, .tls_group = 0x001d},
    {"ED25519", "ed25519", &curve25519, 255, 128, .tls_sigalg = 0x0807},
    {"X448", "ecdhx448", &curve448, 448, 224, .tls_group = 0x001e},
    {"ED448", "ed448", &curve448, 448, 224, .tls_sigalg = 0x0808},
};

const struct ecx_type *ecx_type_find(const char *name)
{
    for (size_t i = 0; i < ECX_TYPES; i++)
        if (strcasecmp(name, ecx_types[i].name) == 0)
            return &ecx_types[i];
    return NULL;
}
