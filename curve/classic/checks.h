/* Public points on their way into and out of the papers' coordinates. */
#ifndef CURVE_CLASSIC_CHECKS_H
#define CURVE_CLASSIC_CHECKS_H

#include "curve/classic/curve.h"
#include "curve/engine.h"

extern const struct point_checks classic_checks;

void classic_point_load_vartime(struct classic_point *r, const struct point *point,
                                const struct classic_curve *c);

/* Makes p affine. The identity gives zeros. */
void classic_point_store_vartime(struct point *r, struct classic_point *p,
                                 const struct classic_curve *c);

bool classic_order_divides_n_vartime(const struct group *group, const struct point *point);

#endif
