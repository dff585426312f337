/* `curvesmith doctor`: OpenSSL says nothing when a provider fails to load or a key is misspelt, so
 * this reads the configuration, loads it, and compares what it asks for with what came of it. */
#include <dlfcn.h>
#include <limits.h>
#include <openssl/conf.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdarg.h>
#include <strings.h>

#include "provider/settings.h"
#include "tool/command.h"
#include "tool/module.h"

#define KEY_SIZE 64

struct patient {
    const char *path;
    CONF *conf;
    const char *name, *section; /* that the configuration gives our provider */
    OSSL_LIB_CTX *libctx;
    OSSL_PROVIDER *provider;
    unsigned problems;
};

static const char *const core_keys[] = {"module", "activate", "identity", "soft_load", NULL};

__attribute__((format(printf, 2, 3))) static bool problem(struct patient *patient,
                                                          const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputs("problem: ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    patient->problems++;
    return false;
}

/* NCONF_get_string() would fall back on the unnamed section, which OpenSSL's loader does not. */
static const char *value_in(const struct patient *patient, const char *section, const char *key)
{
    STACK_OF(CONF_VALUE) *values = section ? NCONF_get_section(patient->conf, section) : NULL;

    for (int i = 0; i < sk_CONF_VALUE_num(values); i++)
        if (strcmp(sk_CONF_VALUE_value(values, i)->name, key) == 0)
            return sk_CONF_VALUE_value(values, i)->value;
    return NULL;
}

static bool is_ours(const struct patient *patient, const CONF_VALUE *entry)
{
    const char *identity = value_in(patient, entry->value, "identity");
    const char *module = value_in(patient, entry->value, "module");

    return strcmp(identity ? identity : entry->name, "curvesmith") == 0 ||
           (module && strstr(module, "curvesmith.so"));
}

static bool find_section(struct patient *patient)
{
    const char *start = value_in(patient, "default", "openssl_conf");
    const char *list = value_in(patient, start, "providers");

    if (!start)
        return problem(
            patient,
            "there is no openssl_conf line above the first section, so no provider is loaded");
    if (!list)
        return problem(patient, "section [%s] has no providers line", start);
    STACK_OF(CONF_VALUE) *entries = NCONF_get_section(patient->conf, list);
    for (int i = 0; i < sk_CONF_VALUE_num(entries); i++) {
        const CONF_VALUE *entry = sk_CONF_VALUE_value(entries, i);

        if (!NCONF_get_section(patient->conf, entry->value))
            problem(patient, "%s = %s: there is no such section", entry->name, entry->value);
        if (is_ours(patient, entry)) {
            patient->name = entry->name;
            patient->section = entry->value;
        }
    }
    return patient->section || problem(patient, "section [%s] does not list curvesmith", list);
}

static void examine_module(struct patient *patient)
{
    const char *module = value_in(patient, patient->section, "module"),
               *folder = getenv("OPENSSL_MODULES");
    char path[PATH_MAX];

    if (!folder)
        folder = OPENSSL_info(OPENSSL_INFO_MODULES_DIR);
    if (module && module[0] == '/')
        snprintf(path, sizeof path, "%s", module);
    else
        snprintf(path, sizeof path, "%s/%s%s", folder, module ? module : patient->name,
                 module ? "" : ".so");
    printf("module: %s\n", path);
    if (patient->provider)
        return;

    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        problem(patient, "the module cannot be loaded: %s", dlerror());
        return;
    }
    dlclose(library);
    problem(patient,
            "curvesmith is not active: section [%s] needs activate = 1, and a module built for "
            "OpenSSL %d",
            patient->section, OPENSSL_VERSION_MAJOR);
}

/* Levenshtein's distance, ignoring case, between the first KEY_SIZE characters of each. */
static size_t distance(const char *a, const char *b)
{
    size_t row[KEY_SIZE + 1], length = strnlen(b, KEY_SIZE);

    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < KEY_SIZE && a[i]; i++) {
        size_t diagonal = row[0]++;

        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (strncasecmp(&a[i], &b[j - 1], 1) != 0);
            size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);

            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[length];
}

/* The key itself if it is among them, or else the closest of them and `closest`. */
static const char *closest_key(const char *key, const char *const *keys, const char *closest)
{
    for (; *keys; keys++)
        if (!closest || distance(key, *keys) < distance(key, closest))
            closest = *keys;
    return closest;
}

static bool is_offered(const struct patient *patient, const char *name, size_t length)
{
    char list[MODULE_REPORT_SIZE], *rest = list;

    module_report(patient->provider, "key-types", list);
    for (const char *item; (item = strsep(&rest, ","));)
        if (strlen(item) == length && strncmp(item, name, length) == 0)
            return true;
    return false;
}

static void examine_setting(struct patient *patient, const CONF_VALUE *setting)
{
    const char *dot = strchr(setting->name, '.'), *key = dot ? dot + 1 : setting->name;
    const char *closest = dot ? closest_key(key, code_point_keys, NULL)
                              : closest_key(key, core_keys, closest_key(key, setting_keys, NULL));
    int prefix = (int)(key - setting->name);

    printf("setting: %s = %s\n", setting->name, setting->value);
    if (strcmp(key, closest) != 0 && distance(key, closest) <= 3)
        problem(patient, "%s: unknown key; did you mean %.*s%s?", setting->name, prefix,
                setting->name, closest);
    else if (strcmp(key, closest) != 0)
        problem(patient, "%s: unknown key", setting->name);
    else if (dot && patient->provider && !is_offered(patient, setting->name, (size_t)prefix - 1))
        problem(patient, "%s: no key type of exactly that name is offered", setting->name);
    else if (NCONF_get_section(patient->conf, setting->value))
        problem(patient, "%s = %s: OpenSSL drops a value that is the name of a section",
                setting->name, setting->value);
}

/* Returns whether there was anything to report. */
static bool print_report(const struct patient *patient, const char *title, const char *key)
{
    char text[MODULE_REPORT_SIZE];

    module_report(patient->provider, key, text);
    printf("%s: %s", title, *text ? "" : "none");
    for (const char *c = text; *c; c++)
        printf("%c%s", *c, *c == ',' ? " " : "");
    putchar('\n');
    return *text;
}

static void examine_provider(struct patient *patient)
{
    char problems[MODULE_REPORT_SIZE], *rest = problems;

    print_report(patient, "backend", "backend");
    print_report(patient, "key types", "key-types");
    if (print_report(patient, "replaced curves", "replaced-curves")) {
        EVP_KEYMGMT *ec = EVP_KEYMGMT_fetch(patient->libctx, "EC", NULL);

        print_report(patient, "curves left to OpenSSL", "delegated-curves");
        if (!ec || EVP_KEYMGMT_get0_provider(ec) != patient->provider)
            problem(patient, "replace_ec is on, but programs get another provider's EC: add "
                             "default_properties = ?provider=curvesmith to the alg_section");
        EVP_KEYMGMT_free(ec);
    }
    module_report(patient->provider, "problems", problems);
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line)
            problem(patient, "%s", line);
}

static void examine_other_algorithms(struct patient *patient)
{
    EVP_MD *digest = EVP_MD_fetch(patient->libctx, "SHA256", NULL);

    if (!digest && !OSSL_PROVIDER_available(patient->libctx, "default"))
        problem(patient, "the default provider is not active, so programs lack every other "
                         "algorithm: list it too, with activate = 1");
    else if (!digest)
        problem(patient, "default_properties shuts out the default provider: write "
                         "?provider=curvesmith, with the question mark");
    EVP_MD_free(digest);
}

static bool load(struct patient *patient)
{
    const char *reason, *detail = "";

    ERR_clear_error();
    if (OSSL_LIB_CTX_load_config(patient->libctx, patient->path) <= 0) {
        reason = ERR_reason_error_string(ERR_peek_error_data(&detail, NULL));
        problem(patient, "OpenSSL stops at an error: %s: %s", reason ? reason : "unknown", detail);
    }
    patient->provider = module_provider(patient->libctx);
    return patient->provider;
}

static bool examine(struct patient *patient)
{
    long line = 0;

    if (NCONF_load(patient->conf, patient->path, &line) <= 0)
        return line ? refuse("%s:%ld: OpenSSL cannot parse this line", patient->path, line)
                    : refuse("%s: cannot read the configuration", patient->path);
    printf("configuration: %s\nlibrary: %s\n", patient->path, OpenSSL_version(OPENSSL_VERSION));
    if (find_section(patient)) {
        STACK_OF(CONF_VALUE) *settings = NCONF_get_section(patient->conf, patient->section);
        bool is_active = load(patient);

        examine_module(patient);
        for (int i = 0; i < sk_CONF_VALUE_num(settings); i++)
            examine_setting(patient, sk_CONF_VALUE_value(settings, i));
        if (is_active)
            examine_provider(patient);
        examine_other_algorithms(patient);
    }
    ERR_clear_error();
    if (patient->problems)
        return refuse("%s: %u problem%s", patient->path, patient->problems,
                      patient->problems > 1 ? "s" : "");
    puts("all is well");
    return true;
}

static enum status doctor(int argc, char **argv)
{
    read_no_options(argc, argv);
    const char *path = expect_operands(argc, argv, 0, 1);
    char *usual = CONF_get1_default_config_file();
    struct patient patient = {
        .path = path ? path : usual, .conf = NCONF_new(NULL), .libctx = OSSL_LIB_CTX_new()};
    bool ok = patient.path && patient.conf && patient.libctx ? examine(&patient)
                                                             : refuse("out of memory");

    OSSL_LIB_CTX_free(patient.libctx);
    NCONF_free(patient.conf);
    OPENSSL_free(usual);
    return status_of(ok);
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "Check an OpenSSL configuration that loads the provider",
    .usage = "curvesmith doctor [CONFIG]",
    .help = "Loads a configuration as a program would, and reports the module, the settings, the\n"
            "backend and the curves in use. It finds misspelt keys, bad values, a module that\n"
            "does not load, a missing default provider and bad curve files; any of these makes\n"
            "the status 1. The default CONFIG is $OPENSSL_CONF, or else the system's.\n",
    .run = doctor,
};
