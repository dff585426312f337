/* Runs the tests of a curve file. */
#include "curve/file/proof.h"

#include "curve/file/reading.h"

bool proof_out_of_memory(struct proof *proof)
{
    return fault_out_of_memory(proof->fault, proof->file->path);
}

static bool set_bignum(BIGNUM *r, const struct number *a)
{
    uint8_t bytes[NUMBER_BYTES];

    words_to_bytes(bytes, sizeof bytes, a->word);
    return BN_bin2bn(bytes, sizeof bytes, r);
}

static bool derive_numbers(struct proof *proof)
{
    const struct curve *curve = proof->curve;

    return set_bignum(proof->p, &curve->p) && set_bignum(proof->n, &curve->n) &&
           set_bignum(proof->h, &curve->h) && BN_set_word(proof->t[0], curve->degree) &&
           BN_exp(proof->q, proof->p, proof->t[0], proof->scratch) &&
           BN_mul(proof->t[0], proof->h, proof->n, proof->scratch) &&
           BN_sub(proof->trace, proof->q, proof->t[0]) && BN_add_word(proof->trace, 1);
}

/* proof_end() must follow, even on failure. */
static bool proof_begin(struct proof *proof, const struct curve_file *file, OSSL_LIB_CTX *libctx,
                        struct curve_fault *fault)
{
    BIGNUM **numbers[] = {&proof->p,     &proof->q,    &proof->n,   &proof->h,
                          &proof->trace, &proof->t[0], &proof->t[1]};

    *proof = (struct proof){
        .file = file, .curve = &file->type.curve, .fault = fault, .scratch = BN_CTX_new_ex(libctx)};
    if (!proof->scratch)
        return proof_out_of_memory(proof);
    BN_CTX_start(proof->scratch);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!(*numbers[i] = BN_CTX_get(proof->scratch)))
            return proof_out_of_memory(proof);
    return derive_numbers(proof) || proof_out_of_memory(proof);
}

static void proof_end(struct proof *proof)
{
    BN_CTX_end(proof->scratch);
    BN_CTX_free(proof->scratch);
}

/* Runs every test, unless memory runs out. `fault` gets the first weakness. */
static bool run_weakness_tests(struct proof *proof, proof_observer *observe, void *context)
{
    enum verdict failure = proof->file->allow_weak ? VERDICT_ALLOWED : VERDICT_FAILED;
    struct curve_fault *fault = proof->fault, latest;
    bool is_sound = true, is_stuck = false;

    proof->fault = &latest;
    for (const struct proof_test *test = weakness_tests; test->claim && !is_stuck; test++) {
        bool holds = test->holds(proof);

        is_stuck = !holds && latest.is_transient;
        if (is_stuck || (!holds && is_sound))
            *fault = latest;
        is_sound &= holds;
        observe(context, test->claim, holds ? VERDICT_PASSED : failure, &latest);
    }
    proof->fault = fault;
    return is_sound;
}

static void ignore(void *context, const char *claim, enum verdict verdict,
                   const struct curve_fault *fault)
{
    (void)context, (void)claim, (void)verdict, (void)fault;
}

static bool run_tests(struct proof *proof, proof_observer *observe, void *context)
{
    bool ok = true;

    for (const struct proof_test *test = group_tests; test->claim; test++) {
        enum verdict verdict = VERDICT_NOT_RUN;

        if (ok)
            verdict = test->holds(proof) ? VERDICT_PASSED : VERDICT_FAILED;
        ok = verdict == VERDICT_PASSED;
        observe(context, test->claim, verdict, proof->fault);
    }
    if (ok)
        return run_weakness_tests(proof, observe, context) ||
               (proof->file->allow_weak && !proof->fault->is_transient);
    for (const struct proof_test *test = weakness_tests; test->claim; test++)
        observe(context, test->claim, VERDICT_NOT_RUN, proof->fault);
    return false;
}

bool curve_file_prove_observed(const struct curve_file *file, OSSL_LIB_CTX *libctx,
                               struct curve_fault *fault, proof_observer *observe, void *context)
{
    struct proof proof;
    bool ok = proof_begin(&proof, file, libctx, fault) && run_tests(&proof, observe, context);

    proof_end(&proof);
    return ok;
}

bool curve_file_prove(const struct curve_file *file, OSSL_LIB_CTX *libctx,
                      struct curve_fault *fault)
{
    return curve_file_prove_observed(file, libctx, fault, ignore, NULL);
}

bool curve_file_find_weakness(const struct curve_file *file, bool *is_weak,
                              struct curve_fault *fault)
{
    struct proof proof;

    /* These tests draw no randomness, so they never touch the library context. */
    *is_weak = !proof_begin(&proof, file, NULL, fault) || !run_weakness_tests(&proof, ignore, NULL);
    proof_end(&proof);
    return !*is_weak || !fault->is_transient;
}
