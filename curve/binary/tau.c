/* Every element of Z[tau] has one finite expansion in the digits 0 and 1. The digits wanted are
 * those of (k + the sum of tau^i for i < length) / 2, where the halving is modulo n, and where the
 * first m powers, with m the field's degree, add up to 0 on points of odd order.
 *
 * That expansion has about 2m digits. But tau^m = 1, so the first m are added back in while the
 * next m come out. A step divides the distance from a disc of radius 1 + sqrt(2) by sqrt(2), so
 * after 2m steps the norm is at most 10, and no such element has more than 7 digits. */
#include "curve/binary/tau.h"

#define LIMB_BITS 60
#define LIMBS_MAX 10
#define LIMB_MASK ((INT64_C(1) << LIMB_BITS) - 1)
#define STEPS_MAX (2 * NUMBER_BITS + TAU_EXCESS_MAX + LIMB_BITS)

static struct tau_integer times_tau(struct tau_integer a, int mu)
{
    return (struct tau_integer){-2 * a.tau, a.one + mu * a.tau};
}

void tau_recoder_init(struct tau_recoder *recoder, unsigned degree, unsigned length, bool a,
                      const struct number *order)
{
    struct tau_integer excess = {0, 0}, power = {1, 0};
    int mu = a ? 1 : -1;

    for (unsigned i = degree; i < length; i++) {
        excess = times_tau(excess, mu);
        excess.one++;
    }
    for (unsigned i = 0; i < LIMB_BITS; i++)
        power = times_tau(power, mu);
    *recoder = (struct tau_recoder){degree, length, mu,
                                    *order, excess, {power.one + mu * power.tau, -power.tau}};
}

/* (k + excess) / 2, with n added to each coefficient that is odd. excess.one always is. */
static void halve(struct tau_integer *limb, size_t count, const struct number *k,
                  const struct tau_recoder *recoder)
{
    struct number odd;

    words_add(odd.word, k->word, recoder->order.word, NUMBER_WORDS);
    words_move_if(odd.word, k->word, ct_mask(k->word[0] & 1), NUMBER_WORDS);
    for (size_t i = 0; i < count; i++) {
        size_t position = 1 + i * LIMB_BITS;
        uint64_t of_order = words_bits(recoder->order.word, NUMBER_WORDS, position, LIMB_BITS);

        limb[i].one = (int64_t)words_bits(odd.word, NUMBER_WORDS, position, LIMB_BITS);
        limb[i].tau = recoder->excess.tau & 1 ? (int64_t)of_order : 0;
    }
    limb[0].one += (recoder->excess.one + 1) >> 1;
    limb[0].tau += (recoder->excess.tau + 1) >> 1;
}

/* LIMB_BITS times: adds a digit from `in`, takes one off into `out`, and divides by tau. */
ALWAYS_INLINE struct tau_integer take_digits(struct tau_integer a, uint8_t *out, const uint8_t *in,
                                             int mu)
{
    for (size_t i = 0; i < LIMB_BITS; i++) {
        int64_t sum = a.one + in[i], half = sum >> 1;

        out[i] = (uint8_t)(sum & 1);
        a = (struct tau_integer){a.tau + mu * half, -half};
    }
    return a;
}

/* The higher limbs give no digit, and 2^60 / tau^60 is the conjugate of tau^60. */
static void shift_limbs(struct tau_integer *limb, size_t count, const struct tau_recoder *recoder)
{
    int64_t u = recoder->conjugate.one, v = recoder->conjugate.tau;
    int128_t one = limb[0].one, tau = limb[0].tau;

    for (size_t i = 1; i < count; i++) {
        one += (int128_t)u * limb[i].one + (int128_t)(-2 * v) * limb[i].tau;
        tau += (int128_t)v * limb[i].one + (int128_t)(u + recoder->mu * v) * limb[i].tau;
        limb[i - 1] = (struct tau_integer){(int64_t)(one & LIMB_MASK), (int64_t)(tau & LIMB_MASK)};
        one >>= LIMB_BITS;
        tau >>= LIMB_BITS;
    }
    limb[count - 1] = (struct tau_integer){(int64_t)one, (int64_t)tau};
}

void tau_recode(uint8_t *digit, const struct number *k, const struct tau_recoder *recoder)
{
    unsigned m = recoder->degree;
    struct tau_integer limb[LIMBS_MAX];
    uint8_t in[STEPS_MAX] = {0}, out[STEPS_MAX];
    size_t count = 1;

    while (count * LIMB_BITS < m)
        count++;
    halve(limb, count, k, recoder);
    for (unsigned step = 0; step < m + recoder->length; step += LIMB_BITS) {
        limb[0] = recoder->mu == 1 ? take_digits(limb[0], out + step, in + step, 1)
                                   : take_digits(limb[0], out + step, in + step, -1);
        shift_limbs(limb, count, recoder);
        if (step < m)
            memcpy(in + m + step, out + step, m - step < LIMB_BITS ? m - step : LIMB_BITS);
    }
    memcpy(digit, out + m, recoder->length);
}
