/* `curvesmith check`: the provider's tests of a curve file, one by one. */
#include <limits.h>
#include <openssl/crypto.h>
#include <stdio.h>

#include "curve/catalogue.h"
#include "curve/file/proof.h"
#include "curve/file/security.h"
#include "tool/command.h"
#include "tool/module.h"

static void print_verdict(const char *claim, enum verdict verdict, const struct curve_fault *fault)
{
    static const char *const words[] = {[VERDICT_PASSED] = "ok",
                                        [VERDICT_FAILED] = "FAILED",
                                        [VERDICT_ALLOWED] = "allowed",
                                        [VERDICT_NOT_RUN] = "not run"};

    printf("%-8s%s\n", words[verdict], claim);
    if (verdict == VERDICT_FAILED || verdict == VERDICT_ALLOWED)
        printf("%-10s%s\n", "", fault->message + fault->place_length);
}

/* A file that could be read has passed these. */
static void print_tests_of_reading(const struct curve *curve)
{
    print_verdict("the syntax is right, and all values are in range", VERDICT_PASSED, NULL);
    if (curve->degree > 1)
        print_verdict("the field's polynomial is irreducible", VERDICT_PASSED, NULL);
    print_verdict("the discriminant is not 0", VERDICT_PASSED, NULL);
}

/* A file from `show` keeps the name of its original, and can load in its place. */
static bool copies_built_in(const struct curve *curve)
{
    const struct key_type *type = catalogue_find(curve->name);

    return type && type->curve.family == curve->family &&
           number_is_equal(&type->curve.n, &curve->n);
}

/* The provider itself is the judge, and says on stderr what is taken. */
static bool has_free_identifiers(const struct curve_file *file)
{
    char path[PATH_MAX], problems[MODULE_REPORT_SIZE] = "";
    const struct setting settings[] = {
        {"curves", copies_built_in(&file->type.curve) ? "none" : "all"},
        {"curve_files", path},
        {NULL, NULL}};
    OSSL_LIB_CTX *libctx = path_for_setting(path, file->path) ? module_load(settings) : NULL;

    if (libctx)
        module_report(module_provider(libctx), "problems", problems);
    OSSL_LIB_CTX_free(libctx);
    bool ok = libctx && !*problems;
    printf("%-8sthe name, the OIDs and the code points are free\n", ok ? "ok" : "FAILED");
    return ok;
}

static void print_security(const struct curve_file *file)
{
    struct security security = curve_security(&file->type.curve);

    printf("oid: %s\nsecurity bits: %u\n", file->type.oid, file->type.security_bits);
    if (file->type.security_bits != security.bits)
        puts("attack: the weakness that allow_weak lets pass");
    else if (security.descent_degree)
        printf("attack: index calculus, by descent of degree %u (Pollard's rho costs %.1f bits)\n",
               security.descent_degree, security.rho_bits);
    else
        printf("attack: Pollard's rho, with %u automorphisms\n", security.automorphisms);
}

static enum status check(int argc, char **argv)
{
    struct curve_fault fault;
    struct curve_file *file = curve_file_read(expect_only_operands(argc, argv, 1, 1), &fault);

    if (!file) {
        print_verdict("the file describes a field, and a curve over it", VERDICT_FAILED, &fault);
        return status_of(refuse("%s", fault.message));
    }
    print_tests_of_reading(&file->type.curve);
    bool ok = curve_file_prove_observed(file, &fault, print_verdict);
    if (!ok)
        refuse("%s", fault.message);
    else if ((ok = has_free_identifiers(file)))
        print_security(file);
    curve_file_free(file);
    return status_of(ok);
}

const struct command check_command = {
    .name = "check",
    .summary = "Prove a curve file, and rate its security",
    .usage = "curvesmith check FILE",
    .help = "Runs every test that the provider runs on a curve file, and prints each verdict.\n"
            "For a curve that passes, it then prints the key type's OID, its security level and\n"
            "the attack that sets the level.\n",
    .run = check,
};
