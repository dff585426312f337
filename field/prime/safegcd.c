/* Modular inversion by the divsteps of Bernstein and Yang, "Fast constant-time gcd computation and
 * modular inversion" (2019).
 *
 * From f = m and g = a, each divstep halves g, first adding or subtracting f if g is odd. It looks
 * only at the low bits, so 60 steps run in one word and yield a matrix, which is then applied to
 * the full (f, g) and, modulo m, to (d, e), where f = da and g = ea. When g is 0, f is 1 or -1.
 *
 * Big values are signed, in limbs of 60 bits, of which only the last may be negative. */
#include "field/prime/modulus.h"

#define LIMB_BITS 60
#define LIMB_MASK ((INT64_C(1) << LIMB_BITS) - 1)
#define LIMBS_MAX ((NUMBER_BITS + 1) / LIMB_BITS + 1)
#define PACKED_STEPS 20

/* (f, g) becomes (uf + vg, qf + rg) / 2^steps. A row's magnitudes sum to at most 2^steps. */
struct matrix {
    int64_t u, v, q, r;
};

struct inversion {
    int64_t f[LIMBS_MAX], g[LIMBS_MAX];
    int64_t d[LIMBS_MAX], e[LIMBS_MAX]; /* in (-2m, m) */
    int64_t modulus[LIMBS_MAX];
    int64_t zeta;
    unsigned limbs;
};

/* One step. zeta is -(delta + 1/2). Conditional moves take a quarter less time than masks. */
ALWAYS_INLINE void divstep(int64_t *zeta, int64_t *f, int64_t *g)
{
#if defined(__x86_64__) && !defined(CT_CHECK_MSAN) && !defined(EMULATE)
    int64_t next_g = *g, odd_in_sign = *g;

    __asm__("shl $63, %[odd]\n\t"
            "cmovs %[sum], %[next_g]\n\t"
            "test %[zeta], %[odd]\n\t"
            "cmovs %[difference], %[next_g]\n\t"
            "cmovs %[g], %[f]\n\t"
            "cmovs %[flipped], %[zeta]"
            : [next_g] "+&r"(next_g), [odd] "+&r"(odd_in_sign), [f] "+&r"(*f), [zeta] "+&r"(*zeta)
            : [g] "r"(*g), [sum] "r"(*g + *f), [difference] "r"(*g - *f), [flipped] "r"(~*zeta)
            : "cc");
#else
    int64_t subtract = (int64_t)ct_opaque((uint64_t)(*zeta >> 63));
    int64_t odd = (int64_t)ct_mask((uint64_t)*g & 1), swap = subtract & odd;
    int64_t next_g = *g + (((*f ^ subtract) - subtract) & odd);

    *f ^= (*f ^ *g) & swap;
    *zeta ^= swap;
#endif
    *g = next_g >> 1;
    *zeta -= 1;
}

/* 20 steps with a value and its matrix row in one word: bits 0 to 20 hold the value's low bits, and
 * the entries, which start at bits 41 and 62, move down as they are halved. They are held negated,
 * because an entry can be 2^20 but not -2^20. */
ALWAYS_INLINE struct matrix packed_divsteps(int64_t *zeta, uint64_t f_low, uint64_t g_low)
{
    const int64_t low_bits = (1 << PACKED_STEPS) - 1;
    const int64_t rounding = (INT64_C(1) << 20) + (INT64_C(1) << 41);
    int64_t f = ((int64_t)f_low & low_bits) - (INT64_C(1) << 41);
    int64_t g = ((int64_t)g_low & low_bits) - (INT64_C(1) << 62);

    UNROLL
    for (int i = 0; i < PACKED_STEPS; i++)
        divstep(zeta, &f, &g);
    return (struct matrix){
        .u = -((int64_t)((uint64_t)(f + (1 << 20)) << 22) >> 43),
        .v = -((f + rounding) >> 42),
        .q = -((int64_t)((uint64_t)(g + (1 << 20)) << 22) >> 43),
        .r = -((g + rounding) >> 42),
    };
}

ALWAYS_INLINE struct matrix divsteps(int64_t *zeta, uint64_t f, uint64_t g)
{
    struct matrix all = {1, 0, 0, 1};
    int64_t z = *zeta;

    for (int done = 0; done < LIMB_BITS; done += PACKED_STEPS) {
        struct matrix t = packed_divsteps(&z, f, g);
        uint64_t next_f = ((uint64_t)t.u * f + (uint64_t)t.v * g) >> PACKED_STEPS;

        g = ((uint64_t)t.q * f + (uint64_t)t.r * g) >> PACKED_STEPS;
        f = next_f;
        all = (struct matrix){t.u * all.u + t.v * all.q, t.u * all.v + t.v * all.r,
                              t.q * all.u + t.r * all.q, t.q * all.v + t.r * all.r};
    }
    *zeta = z;
    return all;
}

/* (x, y) = (t (x, y) + (x_multiple, y_multiple) m) / 2^60, which must be exact. */
ALWAYS_INLINE void transform(int64_t *x, int64_t *y, struct matrix t, int64_t x_multiple,
                             int64_t y_multiple, const struct inversion *s)
{
    int128_t x_sum = 0, y_sum = 0;

    UNROLL
    for (unsigned i = 0; i < LIMBS_MAX; i++) {
        if (i == s->limbs)
            break;
        x_sum += (int128_t)t.u * x[i] + (int128_t)t.v * y[i] + (int128_t)x_multiple * s->modulus[i];
        y_sum += (int128_t)t.q * x[i] + (int128_t)t.r * y[i] + (int128_t)y_multiple * s->modulus[i];
        if (i > 0) {
            x[i - 1] = (int64_t)x_sum & LIMB_MASK;
            y[i - 1] = (int64_t)y_sum & LIMB_MASK;
        }
        x_sum >>= LIMB_BITS;
        y_sum >>= LIMB_BITS;
    }
    x[s->limbs - 1] = (int64_t)x_sum;
    y[s->limbs - 1] = (int64_t)y_sum;
}

static int64_t sign_mask(const int64_t *x, const struct inversion *s)
{
    return (int64_t)ct_opaque((uint64_t)(x[s->limbs - 1] >> 63));
}

/* The multiple of m that makes ad + be divisible by 2^60. It first lifts a negative d or e by m,
 * and then only subtracts, which keeps the quotient in (-2m, m). */
ALWAYS_INLINE int64_t exact_multiple(int64_t a, int64_t b, const struct inversion *s,
                                     const struct modulus *m)
{
    int64_t lift = (a & sign_mask(s->d, s)) + (b & sign_mask(s->e, s));
    uint64_t low = (uint64_t)a * (uint64_t)s->d[0] + (uint64_t)b * (uint64_t)s->e[0];

    return lift - (int64_t)(((uint64_t)lift - low * m->negated_inverse) & LIMB_MASK);
}

/* LIMB_BITS steps. The multiples come first, so that no transform waits for them. */
NEVER_INLINE void advance(struct inversion *s, const struct modulus *m)
{
    const struct matrix t = divsteps(&s->zeta, (uint64_t)s->f[0], (uint64_t)s->g[0]);
    const int64_t d_multiple = exact_multiple(t.u, t.v, s, m);
    const int64_t e_multiple = exact_multiple(t.q, t.r, s, m);

    transform(s->f, s->g, t, 0, 0, s);
    transform(s->d, s->e, t, d_multiple, e_multiple, s);
}

static void start(struct inversion *s, const struct number *a, const struct modulus *m)
{
    *s = (struct inversion){.e = {1}, .zeta = -1};
    for (size_t bit = 0; bit < m->bits + 2; bit += LIMB_BITS, s->limbs++) {
        s->modulus[s->limbs] = (int64_t)words_bits(m->value.word, NUMBER_WORDS, bit, LIMB_BITS);
        s->f[s->limbs] = s->modulus[s->limbs];
        s->g[s->limbs] = (int64_t)words_bits(a->word, NUMBER_WORDS, bit, LIMB_BITS);
    }
}

/* Adds m to a negative d, then negates d under a mask. */
static void lift_and_negate(struct inversion *s, int64_t negate)
{
    int64_t lift = sign_mask(s->d, s), carry = 0;

    for (unsigned i = 0; i < s->limbs; i++) {
        carry += ((s->d[i] + (s->modulus[i] & lift)) ^ negate) - negate;
        s->d[i] = i + 1 < s->limbs ? carry & LIMB_MASK : carry;
        carry >>= LIMB_BITS;
    }
}

static void finish(struct number *r, struct inversion *s)
{
    lift_and_negate(s, sign_mask(s->f, s));
    lift_and_negate(s, 0);
    words_from_limbs(r->word, NUMBER_WORDS, (const uint64_t *)s->d, s->limbs, LIMB_BITS);
}

void mod_invert(struct number *r, const struct number *a, const struct modulus *m)
{
    /* With delta starting at 1/2, n steps suffice once 4096 n > 9437 bits (proven by Harrison). */
    unsigned steps = 9437 * m->bits / 4096 + 2;
    struct inversion s;

    start(&s, a, m);
    for (unsigned done = 0; done < steps; done += LIMB_BITS)
        advance(&s, m);
    finish(r, &s);
}

/* This only stops early. Skipping runs of zeros, as is usual, loses more in wrong predictions than
 * it saves. */
void mod_invert_vartime(struct number *r, const struct number *a, const struct modulus *m)
{
    struct inversion s;

    start(&s, a, m);
    while (!words_are_zero((const uint64_t *)s.g, s.limbs))
        advance(&s, m);
    finish(r, &s);
}
