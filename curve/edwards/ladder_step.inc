/* A step of Montgomery's ladder on v^2 = u^3 + A u^2 + u, one product at a time.
 *
 * The includer brings an `fe` and A24 = (A + 2) / 4. ladder_step_lanes.inc has the same interface.
 */

/* Two multiples of P that differ by P, as u = x / z: the last double, and the last sum. */
struct ladder {
    fe x2, z2, x3, z3, u;
};

/* The identity and P. */
static void ladder_start(struct ladder *ladder, const fe *u)
{
    *ladder = (struct ladder){fe_one, fe_zero, *u, fe_one, *u};
}

/* Adds the two, and doubles the first, or the second under the mask. Their sum is symmetric, so
 * nothing else needs exchanging. */
ALWAYS_INLINE void ladder_step(struct ladder *ladder, uint64_t second)
{
    fe a, b, c, d, da, cb, e;

    fe_sub(&b, &ladder->x2, &ladder->z2);
    fe_add(&a, &ladder->x2, &ladder->z2);
    fe_sub(&d, &ladder->x3, &ladder->z3);
    fe_add(&c, &ladder->x3, &ladder->z3);
    fe_mul(&da, &d, &a);
    fe_mul(&cb, &c, &b);
    fe_select(&a, second, &c, &a);
    fe_select(&b, second, &d, &b);
    fe_sqr(&a, &a);
    fe_sqr(&b, &b);
    fe_sub(&d, &da, &cb);
    fe_add(&c, &da, &cb);
    fe_sub(&e, &a, &b);
    fe_sqr(&d, &d);
    fe_mul_small_add(&da, &e, A24, &b);
    fe_mul(&ladder->x2, &a, &b);
    fe_mul(&ladder->z2, &e, &da);
    fe_sqr(&ladder->x3, &c);
    fe_mul(&ladder->z3, &d, &ladder->u);
}

/* The last double. */
static void ladder_finish(fe *x, fe *z, struct ladder *ladder)
{
    *x = ladder->x2;
    *z = ladder->z2;
}
