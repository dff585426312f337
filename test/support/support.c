#include "test/support/support.h"

#include <stdio.h>

bool holds_piece(const void *memory, size_t size, const void *secret, size_t secret_size)
{
    for (size_t start = 0; start + PIECE_BYTES <= secret_size; start++) {
        uint64_t piece, word;

        memcpy(&piece, (const uint8_t *)secret + start, PIECE_BYTES);
        for (size_t at = 0; at + PIECE_BYTES <= size; at++) {
            memcpy(&word, (const uint8_t *)memory + at, PIECE_BYTES);
            if (word == piece || word == __builtin_bswap64(piece))
                return true;
        }
    }
    return false;
}

enum backend tested_backend;

/* SplitMix64. */
uint64_t random_word(void)
{
    static uint64_t state;
    uint64_t z = state += 0x9e3779b97f4a7c15;

    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

void random_bytes(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_word();
}

struct number random_number(unsigned bits)
{
    struct number r;

    for (size_t i = 0; i < NUMBER_WORDS; i++)
        r.word[i] = random_word();
    words_shift_right(r.word, r.word, NUMBER_BITS - bits, NUMBER_WORDS);
    return r;
}

struct number extreme_number(unsigned bits)
{
    struct number r = {0};
    uint64_t bit = random_word() % 4 != 0;

    for (unsigned i = 0; i < bits; i++) {
        bit ^= random_word() % 128 == 0;
        r.word[i / 64] |= bit << i % 64;
    }
    return r;
}

struct number operand_below(const struct number *limit)
{
    unsigned bits = number_length_vartime(limit);
    struct number r;

    do {
        struct number small = {{random_word() % 4}};

        switch (random_word() % 8) {
        case 0:
            r = small;
            break;
        case 1:
            words_sub(r.word, limit->word, small.word, NUMBER_WORDS);
            break;
        case 2:
        case 3:
        case 4:
            r = extreme_number(bits);
            break;
        default:
            r = random_number(bits);
        }
    } while (!number_is_less(&r, limit));
    return r;
}

BIGNUM *words_to_bignum(const uint64_t *a, size_t words)
{
    BIGNUM *r = BN_new();

    while (words-- > 0)
        assert_true(BN_lshift(r, r, 64) && BN_add_word(r, a[words]));
    return r;
}

BIGNUM *number_to_bignum(const struct number *a)
{
    return words_to_bignum(a->word, NUMBER_WORDS);
}

struct number number_from_bignum(const BIGNUM *a)
{
    uint8_t bytes[NUMBER_BYTES];
    struct number r;

    assert_int_equal(BN_bn2binpad(a, bytes, sizeof bytes), sizeof bytes);
    words_from_bytes(r.word, NUMBER_WORDS, bytes, sizeof bytes);
    return r;
}

void assert_number_is(const struct number *a, const BIGNUM *expected)
{
    struct number b = number_from_bignum(expected);

    assert_number_equal(a, &b);
}

static int run_on_all_but(enum backend left_out, const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;

    for (tested_backend = 0; tested_backend < BACKEND_CLASSIC; tested_backend++) {
        const char *name = backend_name(tested_backend);

        if (tested_backend == left_out)
            continue;
#ifdef EMULATE /* which changes nothing in portable code */
        if (tested_backend == BACKEND_PORTABLE)
            continue;
#endif
        if (cpu_supports(tested_backend)) {
            printf("backend %s\n", name);
            failures += _cmocka_run_group_tests(name, tests, count, NULL, NULL);
        } else {
            printf("backend %s skipped: this CPU lacks its instructions\n", name);
        }
    }
    return failures;
}

int run_on_backends(const struct CMUnitTest *tests, size_t count)
{
    return run_on_all_but(BACKEND_CLASSIC, tests, count);
}

int run_on_odd_backends(const struct CMUnitTest *tests, size_t count)
{
    return run_on_all_but(BACKEND_VPCLMUL, tests, count);
}

bool is_repetition(const struct curve *curve)
{
    return tested_backend == BACKEND_VPCLMUL && !curve_has_characteristic_2(curve);
}

int run_on_every_backend(const struct CMUnitTest *tests, size_t count, const char *name)
{
    int failures = 0;

    if (!name) {
        failures = run_on_backends(tests, count);
        name = backend_name(BACKEND_CLASSIC);
    }
    if (!backend_from_name(&tested_backend, name) ||
        strcmp(name, backend_name(tested_backend)) != 0) {
        printf("this CPU has no backend %s\n", name);
        return 1;
    }
    printf("backend %s\n", name);
    return failures + _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}
