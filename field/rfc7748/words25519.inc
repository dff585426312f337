/* GF(2^255 - 19) in four words. Any value is loose, and a tight one is below 2^255 + 2^26.
 *
 * The statements name each word that they read, and clobber no memory, so that the compiler can
 * keep elements in registers from one to the next. */
#include "field/rfc7748/words.inc"

#define assert_tight(a) assert((a)->word[3] <= UINT64_C(1) << 63)

/* clang-format off */
#define FOUR(name, constraint, w)                                                                  \
    [name##0] constraint((w)[0]), [name##1] constraint((w)[1]),                                    \
    [name##2] constraint((w)[2]), [name##3] constraint((w)[3])
#define TEMPORARIES [low] "=&r"(low), [high] "=&r"(high)

/* t[0..4] = t[0..3] + a rdx. Low halves ride the carry flag and high halves the overflow flag. */
#define TERM(i, next)                                                                              \
    "mulx %[a" #i "], %[low], %[high]\n\t"                                                         \
    "adcx %[low], %[t" #i "]\n\t" "adox %[high], %[t" #next "]\n\t"
#define ADD_ROW(t, top, where, a, factor)                                                          \
    __asm__("xor %k[t4], %k[t4]\n\t" TERM(0, 1) TERM(1, 2) TERM(2, 3) TERM(3, 4) "adc $0, %[t4]"   \
            : FOUR(t, "+&r", t), [t4] "=&r"(top), TEMPORARIES                                      \
            : FOUR(a, where, a), "d"(factor) : "cc")

#define PROPAGATE(instruction)                                                                     \
    instruction " $0, %[t1]\n\t" instruction " $0, %[t2]\n\t" instruction " $0, %[t3]"

/* r = t + 2^256 top, for top < 2^20. All from bit 255 up comes back times 19. */
ALWAYS_INLINE void fold(fe *r, uint64_t *t, uint64_t top)
{
    __asm__("add %[t3], %[t3]\n\t"
            "adc %[top], %[top]\n\t"
            "shr %[t3]\n\t"
            "imul $19, %[top], %[top]\n\t"
            "add %[top], %[t0]\n\t" PROPAGATE("adc")
            : FOUR(t, "+&r", t), [top] "+&r"(top) : : "cc");
    copy_words(r->word, t, 4);
}

ALWAYS_INLINE void reduce(fe *r, uint64_t *t)
{
    uint64_t *a = t + 4, top, low, high;

    ADD_ROW(t, top, "r", a, UINT64_C(38));
    fold(r, t, top);
}

ALWAYS_INLINE void fe_mul(fe *r, const fe *left, const fe *right)
{
    const uint64_t *a = left->word;
    uint64_t product[8], *t = product, low, high;

    __asm__("mulx %[a0], %[t0], %[t1]\n\t"
            "mulx %[a1], %[low], %[t2]\n\t" "add %[low], %[t1]\n\t"
            "mulx %[a2], %[low], %[t3]\n\t" "adc %[low], %[t2]\n\t"
            "mulx %[a3], %[low], %[t4]\n\t" "adc %[low], %[t3]\n\t"
            "adc $0, %[t4]"
            : FOUR(t, "=&r", t), [t4] "=&r"(t[4]), [low] "=&r"(low)
            : FOUR(a, "m", a), "d"(right->word[0]) : "cc");
    UNROLL
    for (size_t i = 1; i < 4; i++) {
        t = product + i;
        ADD_ROW(t, t[4], "m", a, right->word[i]);
    }
    reduce(r, product);
}

/* The doubling of the cross products rides the carry flag, and the squares the overflow flag. */
#define SQUARE(i) "mov 8*" #i "(%[a]), %%rdx\n\t" "mulx %%rdx, %[low], %[high]\n\t"
#define TWICE_PLUS(word, half) "adcx %[" word "], %[" word "]\n\t" "adox %[" half "], %[" word "]\n\t"

/* Here one register points at all four words: eleven are taken, and gcc may want one for each. */
ALWAYS_INLINE void fe_sqr(fe *r, const fe *a)
{
    uint64_t t[8], low, high;

    __asm__("xor %k[u3], %k[u3]\n\t"
            "mov 0(%[a]), %%rdx\n\t"
            "mulx 8(%[a]), %[t1], %[t2]\n\t"
            "mulx 16(%[a]), %[low], %[t3]\n\t" "adcx %[low], %[t2]\n\t"
            "mulx 24(%[a]), %[low], %[u0]\n\t" "adcx %[low], %[t3]\n\t"
            "mov 8(%[a]), %%rdx\n\t"
            "mulx 16(%[a]), %[low], %[high]\n\t" "adox %[low], %[t3]\n\t" "adox %[high], %[u0]\n\t"
            "mulx 24(%[a]), %[low], %[u1]\n\t" "adcx %[low], %[u0]\n\t"
            "mov 16(%[a]), %%rdx\n\t"
            "mulx 24(%[a]), %[low], %[u2]\n\t" "adcx %[low], %[u1]\n\t"
            "adox %[u3], %[u1]\n\t" "adcx %[u3], %[u2]\n\t" "adox %[u3], %[u2]\n\t"

            "xor %k[low], %k[low]\n\t"
            "mov 0(%[a]), %%rdx\n\t" "mulx %%rdx, %[t0], %[high]\n\t" TWICE_PLUS("t1", "high")
            SQUARE(1) TWICE_PLUS("t2", "low") TWICE_PLUS("t3", "high")
            SQUARE(2) TWICE_PLUS("u0", "low") TWICE_PLUS("u1", "high")
            SQUARE(3) TWICE_PLUS("u2", "low") TWICE_PLUS("u3", "high")
            : FOUR(t, "=&r", t), FOUR(u, "=&r", t + 4), TEMPORARIES
            : [a] "r"(a), "m"(*a) : "rdx", "cc");
    reduce(r, t);
}

ALWAYS_INLINE void fe_mul_small_add(fe *r, const fe *operand, uint64_t small, const fe *b)
{
    const uint64_t *a = operand->word;
    uint64_t t[4], top, low, high;

    copy_words(t, b->word, 4);
    ADD_ROW(t, top, "m", a, small);
    fold(r, t, top);
}

/* A carry out is worth 38. Since b is tight, bringing it back cannot cause another. */
#define ADD_OR_SUBTRACT(first, later)                                                              \
    uint64_t t[4], wrap = 0;                                                                       \
                                                                                                   \
    assert_tight(b);                                                                               \
    copy_words(t, a->word, 4);                                                                     \
    __asm__(first " %[b0], %[t0]\n\t" later " %[b1], %[t1]\n\t"                                    \
            later " %[b2], %[t2]\n\t" later " %[b3], %[t3]\n\t"                                    \
            "cmovc %[worth], %[wrap]\n\t"                                                          \
            first " %[wrap], %[t0]\n\t" PROPAGATE(later)                                           \
            : FOUR(t, "+&r", t), [wrap] "+&r"(wrap)                                                \
            : FOUR(b, "r", b->word), [worth] "r"(UINT64_C(38)) : "cc");                           \
    copy_words(r->word, t, 4)

ALWAYS_INLINE void fe_add(fe *r, const fe *a, const fe *b)
{
    ADD_OR_SUBTRACT("add", "adc");
}

ALWAYS_INLINE void fe_sub(fe *r, const fe *a, const fe *b)
{
    ADD_OR_SUBTRACT("sub", "sbb");
}

ALWAYS_INLINE void fe_select(fe *r, uint64_t mask, const fe *if_set, const fe *if_clear)
{
    uint64_t t[4];

    copy_words(t, if_clear->word, 4);
    __asm__("test %[mask], %[mask]\n\t"
            "cmovnz %[a0], %[t0]\n\t" "cmovnz %[a1], %[t1]\n\t"
            "cmovnz %[a2], %[t2]\n\t" "cmovnz %[a3], %[t3]"
            : FOUR(t, "+&r", t) : FOUR(a, "r", if_set->word), [mask] "r"(mask) : "cc");
    copy_words(r->word, t, 4);
}
/* clang-format on */

static inline void fe_pack(struct number *r, const fe *a)
{
    fe tight = *a;

    fold(&tight, tight.word, 0);
    *r = (struct number){0};
    copy_words(r->word, tight.word, 4);
}
