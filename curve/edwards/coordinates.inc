/* A point's coordinates outside the formulas, in single elements. The includer brings an `fe`. */

/* x and y as fractions of loose elements. */
struct fractions {
    fe x_top, x_bottom, y_top, y_bottom;
};

/* (x / z, y / z). */
struct projective {
    fe x, y, z;
};

/* The result is tight. */
static inline void to_projective(struct projective *r, const struct fractions *a)
{
    fe_product(&r->x, &a->x_top, &a->y_bottom);
    fe_product(&r->y, &a->y_top, &a->x_bottom);
    fe_product(&r->z, &a->x_bottom, &a->y_bottom);
}
