/* The interface of fe_any.h for primes of one size, in Montgomery's form.
 *
 * The includer defines FE_WORDS. With FE_NEAR_POWER too it gets only the primes of near_power.h,
 * and plain residues. */
#include "field/odd/field.h"
#include "field/prime/montgomery.h"

typedef struct {
    uint64_t word[FE_WORDS];
} fe;

#ifdef FE_NEAR_POWER
#include "field/prime/near_power.h"

static inline bool fe_serves(const struct odd_field *f)
{
    return near_power_exponent(&f->prime) != 0;
}

ALWAYS_INLINE void fe_reduce(fe *r, uint64_t *wide, const struct odd_field *f)
{
    near_power_reduce(r->word, wide, &f->prime);
}

static inline void fe_import(fe *r, const union element *a, const struct odd_field *f)
{
    struct number plain;

    element_to_number(&plain, a, f);
    memcpy(r, &plain, sizeof *r);
}

static inline void fe_export(union element *r, const fe *a, const struct odd_field *f)
{
    struct number plain = {0};

    memcpy(&plain, a, sizeof *a);
    mod_to_montgomery(&r->residue, &plain, &f->prime);
}
#else
static inline bool fe_serves(const struct odd_field *f)
{
    return f->words == FE_WORDS;
}

ALWAYS_INLINE void fe_reduce(fe *r, uint64_t *wide, const struct odd_field *f)
{
    montgomery_reduce(r->word, wide, &f->prime, FE_WORDS);
}

static inline void fe_import(fe *r, const union element *a, const struct odd_field *f)
{
    (void)f;
    memcpy(r, a, sizeof *r);
}

static inline void fe_export(union element *r, const fe *a, const struct odd_field *f)
{
    (void)f;
    r->residue = (struct number){0};
    memcpy(r, a, sizeof *a);
}
#endif

static inline size_t fe_words(const struct odd_field *f)
{
    (void)f;
    return FE_WORDS;
}

ALWAYS_INLINE uint64_t fe_is_zero(const fe *a, const struct odd_field *f)
{
    return words_are_zero(a->word, fe_words(f));
}

NEVER_INLINE void fe_add(fe *r, const fe *a, const fe *b, const struct odd_field *f)
{
    montgomery_add(r->word, a->word, b->word, &f->prime, FE_WORDS);
}

NEVER_INLINE void fe_sub(fe *r, const fe *a, const fe *b, const struct odd_field *f)
{
    montgomery_sub(r->word, a->word, b->word, &f->prime, FE_WORDS);
}

NEVER_INLINE void fe_halve(fe *r, const fe *a, const struct odd_field *f)
{
    montgomery_halve(r->word, a->word, &f->prime, FE_WORDS);
}

NEVER_INLINE void fe_mul(fe *r, const fe *a, const fe *b, const struct odd_field *f)
{
    uint64_t wide[2 * FE_WORDS];

    wide_mul(wide, a->word, b->word, FE_WORDS);
    fe_reduce(r, wide, f);
}

NEVER_INLINE void fe_sqr(fe *r, const fe *a, const struct odd_field *f)
{
    uint64_t wide[2 * FE_WORDS];

    wide_sqr(wide, a->word, FE_WORDS);
    fe_reduce(r, wide, f);
}
