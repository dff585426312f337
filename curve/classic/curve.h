/* A curve as one of the papers computes on it: a field, a group law and a scalar multiplication. */
#ifndef CURVE_CLASSIC_CURVE_H
#define CURVE_CLASSIC_CURVE_H

#include "curve/classic/field.h"

struct classic_curve;

/* The affine laws ignore z, and all ignore the coordinates of the identity. */
struct classic_point {
    bool is_identity;
    union element x, y, z;
};

/* Right for all points of the curve. A result may overwrite an operand. */
struct group_law {
    void (*add)(struct classic_point *r, const struct classic_point *p,
                const struct classic_point *q, const struct classic_curve *c);
    void (*twice)(struct classic_point *r, const struct classic_point *p,
                  const struct classic_curve *c);
    void (*negate)(struct classic_point *p, const struct classic_curve *c);
    /* Makes z = 1, for a point other than the identity. NULL in affine coordinates. */
    void (*make_affine)(struct classic_point *p, const struct classic_curve *c);
};

extern const struct group_law binary_affine_law, affine_law, jacobian_law, homogeneous_law;

/* r = k * p for any k, where p has z = 1 and is not r. */
typedef void scalar_multiplication(struct classic_point *r, const struct number *k,
                                   const struct classic_point *p, const struct classic_curve *c);

struct classic_curve {
    const struct group *group; /* for its scratch, of OEF_DEGREE_MAX points */
    struct classic_field field;
    const struct group_law *law;
    scalar_multiplication *multiply;
    union element a, b, one;
    bool a_is_minus_3;
    struct classic_point generator;
    unsigned order_bits;
    int64_t trace; /* over GF(p), for base-phi */
};

/* The curve of a group made with BACKEND_CLASSIC. A benchmark may change its methods. */
struct classic_curve *classic_curve_of(struct group *group);

/* Schroeppel 3.3. */
scalar_multiplication double_and_add_vartime;

/* Lehtinen's Algorithm 9. */
scalar_multiplication signed_digit_vartime;

/* Bailey, chapter 8, and Algorithm 7. The latter is for multiples of the generator only, and
 * only where base_phi_init_vartime() is true. */
scalar_multiplication sliding_window_naf_vartime, base_phi_vartime;
bool base_phi_init_vartime(struct classic_curve *c, const struct number *cofactor);

/* Schroeppel 3.3: r = k * G for a k of at most `order_bits` bits, from a table with a point
 * for each digit of k. */
#define FIXED_BASE_BITS 4
size_t fixed_base_table_size_vartime(const struct classic_curve *c);
void fixed_base_tabulate_vartime(struct classic_point *table, const struct classic_curve *c);
void fixed_base_vartime(struct classic_point *r, const struct number *k,
                        const struct classic_point *table, const struct classic_curve *c);

/* r = r + p if the sign is positive, or r - p if it is negative. */
void add_signed_vartime(struct classic_point *r, int sign, const struct classic_point *p,
                        const struct classic_curve *c);

#endif
