/* The scalar multiplications that the engine uses, under any group law. */
#include <stdlib.h>

#include "curve/classic/curve.h"
#include "curve/engine.h"
#include "curve/scratch.h"

#define WINDOW 5
#define WINDOW_VALUE_MAX 21 /* 10101 */

void add_signed_vartime(struct classic_point *r, int sign, const struct classic_point *p,
                        const struct classic_curve *c)
{
    if (sign == 0 || p->is_identity)
        return;
    struct classic_point term = *p;
    if (sign < 0)
        c->law->negate(&term, c);
    c->law->add(r, r, &term, c);
}

void double_and_add_vartime(struct classic_point *r, const struct number *k,
                            const struct classic_point *p, const struct classic_curve *c)
{
    r->is_identity = true;
    for (size_t i = number_length_vartime(k); i-- > 0;) {
        c->law->twice(r, r, c);
        if (number_bit(k, i))
            c->law->add(r, r, p, c);
    }
}

/* 2k = 3k - k, bit by bit. */
void signed_digit_vartime(struct classic_point *r, const struct number *k,
                          const struct classic_point *p, const struct classic_curve *c)
{
    uint64_t h[NUMBER_WORDS + 1] = {0};

    h[NUMBER_WORDS] = words_add_product(h, k->word, 3, NUMBER_WORDS);
    r->is_identity = true;
    for (size_t i = words_length_vartime(h, COUNT_OF(h)); i-- > 1;) {
        c->law->twice(r, r, c);
        add_signed_vartime(r, (int)words_bits(h, COUNT_OF(h), i, 1) - (int)number_bit(k, i), p, c);
    }
}

/* Each window is the longest run of at most five digits that has no 0 at either end. */
void sliding_window_naf_vartime(struct classic_point *r, const struct number *k,
                                const struct classic_point *p, const struct classic_curve *c)
{
    struct classic_point *odd_multiples = scratch_take(c->group);
    int8_t digits[NUMBER_BITS + 1];

    odd_multiples[0] = *p;
    c->law->twice(r, p, c);
    for (size_t i = 1; i <= WINDOW_VALUE_MAX / 2; i++)
        c->law->add(&odd_multiples[i], &odd_multiples[i - 1], r, c);

    r->is_identity = true;
    for (size_t left = canonical_recode_vartime(digits, k->word, NUMBER_WORDS); left > 0;) {
        size_t width = digits[left - 1] == 0 ? 1 : left < WINDOW ? left : WINDOW;

        while (width > 1 && digits[left - width] == 0)
            width--;
        left -= width;
        for (size_t i = 0; i < width; i++)
            c->law->twice(r, r, c);
        int value = signed_digits_value_vartime(digits + left, width);
        add_signed_vartime(r, value, &odd_multiples[abs(value) / 2], c);
    }
    ct_wipe(odd_multiples, c->group->engine->scratch_bytes); /* unused words came from the stack */
    scratch_release(c->group, odd_multiples);
}

size_t fixed_base_table_size_vartime(const struct classic_curve *c)
{
    return (c->order_bits + FIXED_BASE_BITS - 1) / FIXED_BASE_BITS;
}

/* table[i] = 16^i G. */
void fixed_base_tabulate_vartime(struct classic_point *table, const struct classic_curve *c)
{
    table[0] = c->generator;
    for (size_t i = 1; i < fixed_base_table_size_vartime(c); i++) {
        table[i] = table[i - 1];
        for (size_t j = 0; j < FIXED_BASE_BITS; j++)
            c->law->twice(&table[i], &table[i], c);
    }
}

/* The method of Brickell, Gordon, McCurley and Wilson, which Schroeppel cites. An entry joins a
 * running sum when the count comes down to its digit, so it is added to r that many times. */
void fixed_base_vartime(struct classic_point *r, const struct number *k,
                        const struct classic_point *table, const struct classic_curve *c)
{
    struct classic_point sum = {.is_identity = true};

    r->is_identity = true;
    for (uint64_t digit = (1 << FIXED_BASE_BITS) - 1; digit > 0; digit--) {
        for (size_t i = 0; i < fixed_base_table_size_vartime(c); i++)
            if (words_bits(k->word, NUMBER_WORDS, i * FIXED_BASE_BITS, FIXED_BASE_BITS) == digit)
                c->law->add(&sum, &sum, &table[i], c);
        c->law->add(r, r, &sum, c);
    }
}
