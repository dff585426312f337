/* Over a binary field, j = 1 / b, and all that matters is in the conjugates of b. */
#include "curve/file/algebra.h"
#include "field/binary/gf2m.h"

bool polynomial_is_irreducible_vartime(const unsigned exponents[5])
{
    struct gf2m field;

    gf2m_init(&field, exponents, backend_best());
    return gf2m_is_irreducible_vartime(&field);
}

struct j_invariant binary_j_invariant_vartime(const struct curve *curve)
{
    struct number b = curve->b, conjugate = b;
    struct j_invariant j = {.is_undefined = number_is_zero(&b)};
    struct gf2m field;

    gf2m_init(&field, curve->poly, backend_best());
    do {
        gf2m_sqr(&conjugate, &conjugate, &field);
    } while (++j.degree < field.degree && !number_is_equal(&conjugate, &b));
    return j;
}

/* The dimension of the span of (1, sqrt(c)) over the k conjugates c of b. Square roots are linear,
 * so it is one more than that of the differences c - b. Each vector is the image of the one before
 * under a linear map, so the first that depends on the others ends the search. */
unsigned ghs_magic_number_vartime(const struct curve *curve, unsigned k)
{
    struct number b = curve->b, conjugate = b, basis[GHS_MAGIC_SAFE];
    struct gf2m field;
    unsigned rank = 0;

    gf2m_init(&field, curve->poly, backend_best());
    for (; rank + 1 < GHS_MAGIC_SAFE; rank++) {
        gf2m_sqr_times(&conjugate, &conjugate, field.degree / k, &field);
        gf2m_add(&basis[rank], &conjugate, &b);
        for (unsigned i = 0; i < rank; i++)
            if (number_bit(&basis[rank], number_length_vartime(&basis[i]) - 1))
                gf2m_add(&basis[rank], &basis[rank], &basis[i]);
        if (number_is_zero(&basis[rank]))
            break;
    }
    return rank + 1;
}
