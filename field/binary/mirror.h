/* Reduction is fastest when the middle terms are low. If they are high, the polynomial with its
 * coefficients reversed has low ones, and z -> 1 / z maps the one field onto the other. */
#ifndef FIELD_BINARY_MIRROR_H
#define FIELD_BINARY_MIRROR_H

#include "field/binary/gf2m.h"

struct mirror {
    bool reverses;
    struct number top, top_inverse; /* z^(m-1) and its inverse, in the image */
};

/* Makes `image` the faster of a field and its mirror image. */
void mirror_init(struct mirror *mirror, struct gf2m *image, const struct gf2m *field,
                 enum backend backend);

/* An element into the image, and back. r may be a. */
void mirror_enter(struct number *r, const struct number *a, const struct mirror *mirror,
                  const struct gf2m *image);
void mirror_leave(struct number *r, const struct number *a, const struct mirror *mirror,
                  const struct gf2m *image);

#endif
