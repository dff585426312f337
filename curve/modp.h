/* The MODP groups: what stands in for a curve's points behind curve/group.h. */
#ifndef CURVE_MODP_H
#define CURVE_MODP_H

#include "curve/engine.h"

#define MODP_EXPONENT_BITS 256

/* Fills in the sizes, the generator, and as `order.value` the bound on private exponents. */
void modp_read_numbers(struct group *group);

enum refusal modp_decode(const struct group *group, struct point *point, const uint8_t *bytes,
                         size_t size);
size_t modp_encode(const struct group *group, uint8_t *bytes, const struct point *point);
enum refusal modp_prove_vartime(const struct group *group, const struct point *point);

/* An engine's mul_base, by way of its mul. */
void modp_power_of_generator(const struct group *group, const void *table, struct point *r,
                             const struct number *k, bool with_y);

#endif
