#include "field/binary/mirror.h"

void mirror_init(struct mirror *mirror, struct gf2m *image, const struct gf2m *field,
                 enum backend backend)
{
    unsigned m = field->degree, last = field->poly[2] == 0 ? 2 : 4, reversed[5] = {0};

    for (unsigned i = 0; i <= last; i++)
        reversed[i] = m - field->poly[last - i];
    *mirror =
        (struct mirror){.reverses = field->shape == TAIL_GENERAL && reversed[1] < field->poly[1]};
    if (!mirror->reverses) {
        *image = *field;
        return;
    }
    gf2m_init(image, reversed, backend);
    mirror->top.word[(m - 1) >> 6] = UINT64_C(1) << ((m - 1) & 63);
    gf2m_divide_by_power(&mirror->top_inverse, &(struct number){{1}}, m - 1, image);
}

/* z^(m-1) a(1 / z). */
static void reverse(struct number *r, struct number a, unsigned m)
{
    for (size_t i = 0; i < NUMBER_WORDS; i++) {
        uint64_t word = __builtin_bswap64(a.word[NUMBER_WORDS - 1 - i]);

        word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
        word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
        r->word[i] = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    }
    words_shift_right(r->word, r->word, NUMBER_BITS - m, NUMBER_WORDS);
}

void mirror_enter(struct number *r, const struct number *a, const struct mirror *mirror,
                  const struct gf2m *image)
{
    *r = *a;
    if (mirror->reverses) {
        reverse(r, *r, image->degree);
        gf2m_mul(r, r, &mirror->top_inverse, image);
    }
}

void mirror_leave(struct number *r, const struct number *a, const struct mirror *mirror,
                  const struct gf2m *image)
{
    *r = *a;
    if (mirror->reverses) {
        gf2m_mul(r, r, &mirror->top, image);
        reverse(r, *r, image->degree);
    }
}
