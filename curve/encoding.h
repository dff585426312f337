/* What sets one kind of group apart from another, whichever engine computes: its sizes, and its
 * elements as bytes. The entries keep the contracts of their namesakes in group.h. */
#ifndef CURVE_ENCODING_H
#define CURVE_ENCODING_H

#include "curve/engine.h"

struct encoding {
    /* Fills in the sizes, the generator, the order and what else follows from the record. */
    bool (*setup)(struct group *group);

    enum refusal (*decode_point)(const struct group *group, struct point *point,
                                 const uint8_t *bytes, size_t size, unsigned forms);
    size_t (*encode_point)(const struct group *group, uint8_t *bytes, const struct point *point,
                           enum point_form form);
    bool (*points_equal)(const struct group *group, const struct point *a, const struct point *b);
    enum refusal (*prove_point_vartime)(const struct group *group, const struct point *point);

    /* r = a secret of `words` words, modulo order->value. */
    void (*reduce)(struct number *r, const uint64_t *wide, size_t words,
                   const struct modulus *order);
};

extern const struct encoding sec1_encoding, modp_encoding;

#endif
