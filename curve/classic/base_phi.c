/* Bailey, chapter 7. On a curve with coefficients in GF(p), the Frobenius map phi is an
 * endomorphism with phi^2 - t phi + p = 0. It splits a scalar into m digits of the size of p, which
 * share their doublings. */
#include <inttypes.h>
#include <limits.h>

#include "curve/classic/curve.h"
#include "curve/scratch.h"

/* Over a smaller p an expansion can cycle, and over a larger one sums of digits overflow. */
#define P_BITS_MIN 9
#define P_BITS_MAX 58

/* Signed integers in two's complement. */
#define SIGNED_WORDS (NUMBER_WORDS + 1)

static void negate_if_vartime(uint64_t *a, bool condition)
{
    if (condition)
        words_sub(a, (const uint64_t[SIGNED_WORDS]){0}, a, SIGNED_WORDS);
}

/* x = vp + u, with u between -p/2 and p/2. Returns u, and spoils x. */
static int64_t divide_centred_vartime(uint64_t *v, uint64_t *x, const struct divisor *p)
{
    const uint64_t half[SIGNED_WORDS] = {p->value[0] / 2};
    bool is_negative = x[SIGNED_WORDS - 1] >> 63;
    uint64_t remainder;

    negate_if_vartime(x, is_negative);
    words_add(x, x, half, SIGNED_WORDS);
    classical_divide_vartime(v, &remainder, x, SIGNED_WORDS, p);
    negate_if_vartime(v, is_negative);
    return (is_negative ? -1 : 1) * ((int64_t)remainder - (int64_t)half[0]);
}

/* k = the sum of d[i] phi^i, folded to m digits by phi^m = 1. Each step takes a digit off
 * x + y phi and divides by phi, as p = (t - phi) phi. */
static void expand_vartime(int64_t *d, const struct number *k, const struct classic_curve *c)
{
    uint64_t x[SIGNED_WORDS] = {0}, y[SIGNED_WORDS] = {0}, v[SIGNED_WORDS];

    memcpy(x, k->word, sizeof k->word);
    for (size_t i = 0; !words_are_zero(x, SIGNED_WORDS) || !words_are_zero(y, SIGNED_WORDS); i++) {
        d[i % c->field.words] += divide_centred_vartime(v, x, &c->field.p.divisor);
        memcpy(x, y, sizeof x);
        memcpy(y, v, sizeof y);
        negate_if_vartime(y, true);
        words_add_product(x, c->trace < 0 ? y : v, (uint64_t)imaxabs(c->trace), SIGNED_WORDS);
    }
}

/* The non-adjacent form of a word is the difference of two bit strings, 3 |a| / 2 and |a| / 2. */
static int naf_digit_vartime(int64_t a, unsigned position)
{
    uint64_t once = (uint64_t)imaxabs(a) >> 1, thrice = (uint64_t)imaxabs(a) * 3 >> 1;

    return (a < 0 ? -1 : 1) * ((int)(thrice >> position & 1) - (int)(once >> position & 1));
}

/* The powers of phi sum to 0, so any z may be taken from every digit. Of the z that clear one
 * digit, returns the one that leaves the fewest additions. */
static int64_t lightest_offset_vartime(const int64_t *d, size_t m)
{
    int64_t best = 0;
    int best_weight = INT_MAX;

    for (size_t candidate = 0; candidate < m; candidate++) {
        int weight = 0;

        for (size_t i = 0; i < m; i++) {
            uint64_t magnitude = (uint64_t)imaxabs(d[i] - d[candidate]);

            weight += __builtin_popcountll(3 * magnitude ^ magnitude);
        }
        if (weight < best_weight) {
            best_weight = weight;
            best = d[candidate];
        }
    }
    return best;
}

/* images[i] = phi^i p, for i < m. */
static void conjugates_vartime(struct classic_point *images, const struct classic_point *p,
                               const struct classic_field *f)
{
    images[0] = *p;
    for (size_t i = 1; i < f->words; i++) {
        images[i].is_identity = p->is_identity;
        oef_frobenius(images[i].x.word, images[i - 1].x.word, 1, &f->odd.extension);
        oef_frobenius(images[i].y.word, images[i - 1].y.word, 1, &f->odd.extension);
    }
}

/* r = the sum of (d[i] - z) phi^i p. */
static void evaluate_vartime(struct classic_point *r, const int64_t *d, int64_t z,
                             const struct classic_point *p, const struct classic_curve *c)
{
    struct classic_point *images = scratch_take(c->group);

    conjugates_vartime(images, p, &c->field);
    r->is_identity = true;
    for (unsigned j = 63; j-- > 0;) {
        c->law->twice(r, r, c);
        for (size_t i = 0; i < c->field.words; i++)
            add_signed_vartime(r, naf_digit_vartime(d[i] - z, j), &images[i], c);
    }
    ct_wipe(images, c->field.words * sizeof *images); /* unused words came from the stack */
    scratch_release(c->group, images);
}

void base_phi_vartime(struct classic_point *r, const struct number *k,
                      const struct classic_point *p, const struct classic_curve *c)
{
    int64_t d[OEF_DEGREE_MAX] = {0};

    expand_vartime(d, k, c);
    evaluate_vartime(r, d, lightest_offset_vartime(d, c->field.words), p, c);
}

/* The method suits a curve whose cofactor is its number of points over GF(p), p + 1 - t. The two
 * identities that it relies on are tried on the generator. */
bool base_phi_init_vartime(struct classic_curve *c, const struct number *cofactor)
{
    const struct divisor *divisor = &c->field.p.divisor;
    int64_t p = (int64_t)divisor->value[0], none[OEF_DEGREE_MAX] = {0};
    size_t m = c->field.words;
    struct classic_point sum_of_powers, characteristic;

    if (divisor->bits < P_BITS_MIN || divisor->bits > P_BITS_MAX || m < 3 ||
        !words_are_zero(c->a.word + 1, m - 1) || !words_are_zero(c->b.word + 1, m - 1) ||
        number_length_vartime(cofactor) > divisor->bits + 1 ||
        number_length_vartime(cofactor) >= c->order_bits)
        return false;
    c->trace = p + 1 - (int64_t)cofactor->word[0];
    if ((int128_t)c->trace * c->trace > (int128_t)4 * p)
        return false;
    evaluate_vartime(&sum_of_powers, none, -1, &c->generator, c);
    evaluate_vartime(&characteristic, (const int64_t[OEF_DEGREE_MAX]){p, -c->trace, 1}, 0,
                     &c->generator, c);
    return sum_of_powers.is_identity && characteristic.is_identity;
}
