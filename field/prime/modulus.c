#include "field/prime/modulus.h"

static struct montgomery_kernel kernel_for(unsigned words, enum backend backend)
{
#ifdef __x86_64__
    if (backend_includes(backend, BACKEND_X86_64))
        return montgomery_kernels_x86_64[words - 1];
#endif
    (void)backend;
    return montgomery_kernels_portable[words - 1];
}

bool modulus_init(struct modulus *m, const struct number *value, enum backend backend)
{
    unsigned bits = number_length_vartime(value);

    if (bits < 2 || value->word[0] % 2 == 0)
        return false;
    *m = (struct modulus){.value = *value, .bits = bits, .words = (bits + 63) / 64};
    m->negated_inverse = 0 - word_inverse(value->word[0]);
    m->kernel = kernel_for(m->words, backend);

    m->one.word[m->words - 1] = UINT64_C(1) << (bits - 1) % 64;
    for (unsigned i = bits - 1; i < 64 * m->words; i++)
        mod_add(&m->one, &m->one, &m->one, m);

    /* R^2 is the Montgomery form of (2^words)^64. */
    m->r_squared = m->one;
    for (unsigned i = 0; i < m->words; i++)
        mod_add(&m->r_squared, &m->r_squared, &m->r_squared, m);
    for (unsigned power = 1; power < 64; power *= 2)
        mod_sqr(&m->r_squared, &m->r_squared, m);
    return true;
}

static void clear_top(struct number *r, const struct modulus *m)
{
    UNROLL
    for (unsigned i = 1; i < NUMBER_WORDS; i++)
        if (i >= m->words)
            r->word[i] = 0;
}

void mod_add(struct number *r, const struct number *a, const struct number *b,
             const struct modulus *m)
{
    m->kernel.add(r->word, a->word, b->word, m);
    clear_top(r, m);
}

void mod_sub(struct number *r, const struct number *a, const struct number *b,
             const struct modulus *m)
{
    m->kernel.sub(r->word, a->word, b->word, m);
    clear_top(r, m);
}

void mod_halve(struct number *r, const struct number *a, const struct modulus *m)
{
    uint64_t sum[NUMBER_WORDS + 1];

    memcpy(sum, a->word, sizeof a->word);
    sum[m->words] = words_add_product(sum, m->value.word, a->word[0] & 1, m->words);
    for (unsigned i = 0; i < m->words; i++)
        r->word[i] = sum[i] >> 1 | sum[i + 1] << 63;
    clear_top(r, m);
}

void mod_mul(struct number *r, const struct number *a, const struct number *b,
             const struct modulus *m)
{
    m->kernel.mul(r->word, a->word, b->word, m);
    clear_top(r, m);
}

void mod_sqr(struct number *r, const struct number *a, const struct modulus *m)
{
    m->kernel.sqr(r->word, a->word, m);
    clear_top(r, m);
}

void mod_to_montgomery(struct number *r, const struct number *a, const struct modulus *m)
{
    mod_mul(r, a, &m->r_squared, m);
}

void mod_from_montgomery(struct number *r, const struct number *a, const struct modulus *m)
{
    static const struct number one = {{1}};

    mod_mul(r, a, &one, m);
}

/* Sums the digits of `a` in base R, each times its power of R in Montgomery form. */
void mod_reduce(struct number *r, const uint64_t *a, size_t words, const struct modulus *m)
{
    struct number sum = {0}, power = m->one, digit;

    for (size_t start = 0; start < words; start += m->words) {
        digit = (struct number){0};
        for (size_t i = 0; i < m->words && start + i < words; i++)
            digit.word[i] = a[start + i];
        if (start > 0)
            mod_to_montgomery(&power, &power, m);
        mod_mul(&digit, &digit, &power, m);
        mod_add(&sum, &sum, &digit, m);
    }
    *r = sum;
    ct_wipe(&sum, sizeof sum);
    ct_wipe(&digit, sizeof digit);
}
