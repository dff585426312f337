#include "curve/endomorphism.h"

/* Gallant, Lambert and Vanstone's map: beta and the eigenvalue are cube roots of 1. */
const struct endomorphism secp256k1_glv = {
    .beta = "7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee",
    .eigenvalue = "5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72",
    .parts = 2,
    .part_bits = 128,
    .basis = {{"3086d221a7d46bcde86c90e49284eb15", "-e4437ed6010e88286f547fa90abfe4c3"},
              {"114ca50f7a8e2f3f657c1108d9d44cfd8", "3086d221a7d46bcde86c90e49284eb15"}},
    .rounding = {"3086d221a7d46bcde86c90e49284eb153daa8a1471e8ca80",
                 "e4437ed6010e88286f547fa90abfe4c4221208ac9df506c6"},
};

/* The base-phi method. On the subgroup, phi^2 - t phi + p = 0 and 1 + phi + ... + phi^6 = 0.
 * The rows are the first polynomial times the powers of phi, modulo the second. */
const struct endomorphism oef31m7_frobenius = {
    .eigenvalue = "10187d1347d0fc2fb3365b064fdc881b61533227e05861c",
    .parts = 6,
    .part_bits = 31,
    .basis = {{"7fffffff", "d92e", "1", "0", "0", "0"},
              {"0", "-7fffffff", "-d92e", "-1", "0", "0"},
              {"0", "0", "7fffffff", "d92e", "1", "0"},
              {"0", "0", "0", "7fffffff", "d92e", "1"},
              {"1", "1", "1", "1", "-7ffffffe", "-d92d"},
              {"-d92d", "-d92e", "-d92e", "-d92e", "-d92e", "7fff26d1"}},
    .rounding = {"200000004000000080000000bda0c8a87978db115c3ebe0038d6b35c65f75bfb8f3dbbfdb",
                 "364b8000d92e00028b8a4264664fb7c12aeb5e521176f3de9d15f438cc298b8c652b3",
                 "1c1f822328bd0cd160969662de70e1ceea20ecf7704c7c65d5fac6134a495c17a",
                 "3cdf7a0fcc678e1b116926eaa2fd09f819882871def88eff26d5583ebd84c",
                 "9f87c186791cae4d21a7b2f528d24a5f08ea41e42a9b783f98f96685d",
                 "94ee44630937195ab290e68a7b76343ac968cc35db2fb7e32b4c9"},
};

/* psi(x, y) = (conj x, conj y + u conj x), whose square is -1. The rows are the Gaussian prime
 * e + fi of norm n, and -i times it. */
const struct endomorphism gls254_psi = {
    .eigenvalue = "17e6d0d00f54bc939f58bdda363fe4991eefadf1fae163fc1b8487fc89a1f614",
    .parts = 2,
    .part_bits = 127,
    .basis = {{"40000000000000009c668c30c05a9969", "3fffffffffffffff639973cf3fa56696"},
              {"3fffffffffffffff639973cf3fa56696", "-40000000000000009c668c30c05a9969"}},
    .rounding = {"20000000000000004e334618602d4cb440e5b82123e5e2523",
                 "1fffffffffffffffb1ccb9e79fd2b34ac0e5b82123e5e2536"},
};

static void negate_if(uint64_t *a, uint64_t mask)
{
    uint64_t one[PART_WORDS] = {mask & 1};

    for (size_t i = 0; i < PART_WORDS; i++)
        a[i] ^= mask;
    words_add(a, a, one, PART_WORDS);
}

void splitter_init(struct splitter *splitter, const struct endomorphism *endomorphism)
{
    splitter->parts = 1;
    if (!endomorphism)
        return;
    splitter->parts = endomorphism->parts;
    for (unsigned row = 0; row < splitter->parts; row++) {
        words_from_hex_vartime(splitter->rounding[row], ROUNDING_WORDS,
                               endomorphism->rounding[row]);
        for (unsigned i = 0; i < splitter->parts; i++) {
            const char *hex = endomorphism->basis[row][i];
            bool negative = hex[0] == '-';

            words_from_hex_vartime(splitter->basis[row][i], PART_WORDS, hex + negative);
            negate_if(splitter->basis[row][i], ct_mask(negative));
        }
    }
}

/* Babai's rounding: subtracts from (k, 0, ..., 0) the nearest whole multiple of each row. What is
 * left is short, so arithmetic modulo 2^192 finds it. */
void split_scalar(struct part *parts, const struct number *k, const struct splitter *splitter)
{
    enum { SCALAR_WORDS = 4 };

    memset(parts, 0, splitter->parts * sizeof *parts);
    if (splitter->parts == 1) {
        parts[0].magnitude = *k;
        return;
    }
    memcpy(parts[0].magnitude.word, k->word, PART_WORDS * sizeof *k->word);
    for (unsigned row = 0; row < splitter->parts; row++) {
        uint64_t product[SCALAR_WORDS + ROUNDING_WORDS], multiple[PART_WORDS] = {0};

        words_mul(product, k->word, SCALAR_WORDS, splitter->rounding[row], ROUNDING_WORDS);
        multiple[0] = product[ROUNDING_WORDS - 1] >> 63;
        words_add(multiple, multiple, product + ROUNDING_WORDS, PART_WORDS);
        for (unsigned i = 0; i < splitter->parts; i++) {
            words_mul(product, multiple, PART_WORDS, splitter->basis[row][i], PART_WORDS);
            words_sub(parts[i].magnitude.word, parts[i].magnitude.word, product, PART_WORDS);
        }
    }
    for (unsigned i = 0; i < splitter->parts; i++) {
        parts[i].negative = ct_mask(parts[i].magnitude.word[PART_WORDS - 1] >> 63);
        negate_if(parts[i].magnitude.word, parts[i].negative);
    }
}
