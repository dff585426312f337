#include "provider/core/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include <openssl/conf.h>

#include "curve/catalogue.h"
#include "provider/core/report.h"
#include "provider/native/claims.h"
#include "provider/native/registry.h"

const char *const setting_keys[] = {
    "curves",         "curve_files", "replace_ec",  "backend",
    "classic_method", "trace",       "speed_alias", NULL,
};

const char *const code_point_keys[] = {
    [TLS_GROUP] = "tls_group", [TLS_SIGALG] = "tls_sigalg", NULL};

struct reader {
    struct provider *provider;
    struct claims claims;
    void (*take)(struct reader *reader, const char *item); /* of the list being read */
    bool out_of_memory;
};

static const char *setting(const struct provider *provider, const char *key)
{
    char *value = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(key, &value, 0), OSSL_PARAM_END};

    LOOK_UP(provider->core, CORE_GET_PARAMS, core_get_params)(provider->handle, params);
    return value;
}

/* The index of a setting's value among `words`. The first word is the default. */
static size_t read_word(struct provider *provider, const char *key, const char *const *words,
                        const char *allowed)
{
    const char *value = setting(provider, key);

    if (!value)
        return 0;
    for (size_t i = 0; words[i]; i++)
        if (strcasecmp(value, words[i]) == 0)
            return i;
    report_problem(provider, "%s = %s: expected %s; using %s", key, value, allowed, words[0]);
    return 0;
}

static bool read_switch(struct provider *provider, const char *key)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};

    return read_word(provider, key, words, "yes or no") % 2 == 1;
}

const char *const classic_method_names[] = {[CLASSIC_LEHTINEN] = "lehtinen",
                                            [CLASSIC_FERNANDES] = "fernandes",
                                            [CLASSIC_KULIYEV] = "kuliyev",
                                            NULL};

static void read_engine_choice(struct provider *provider)
{
    const char *ceilings[BACKEND_COUNT + 2] = {"auto"};

    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        ceilings[backend + 1] = backend_name(backend);
    size_t ceiling = read_word(provider, "backend", ceilings,
                               "auto, portable, x86-64, avx512, arm64 or classic-vartime");
    backend_from_name(&provider->choice.backend, ceilings[ceiling]);
    provider->choice.classic_method = (enum classic_method)read_word(
        provider, "classic_method", classic_method_names, "lehtinen, fernandes or kuliyev");
}

static int take_item(const char *text, int length, void *context)
{
    struct reader *reader = context;

    if (!text)
        return 1;
    char *item = OPENSSL_strndup(text, (size_t)length);
    if (item)
        reader->take(reader, item);
    else
        reader->out_of_memory = true;
    OPENSSL_free(item);
    return 1;
}

static void read_list(struct reader *reader, const char *list,
                      void (*take)(struct reader *reader, const char *item))
{
    reader->take = take;
    if (list)
        CONF_parse_list(list, ',', 1, take_item, reader);
}

/* Applies NAME.tls_group or NAME.tls_sigalg. Returns the value, if it has moved the code point. */
static const char *move_code_point(struct domain *domain, enum tls_use use)
{
    char key[CURVE_NAME_SIZE + sizeof ".tls_sigalg"], *end;

    snprintf(key, sizeof key, "%s.%s", domain->name, code_point_keys[use]);
    const char *value = setting(domain->provider, key);
    if (!value)
        return NULL;
    unsigned long number = strtoul(value, &end, strncasecmp(value, "0x", 2) == 0 ? 16 : 10);
    if (!domain->type->digest) {
        report_problem(domain->provider, "%s = %s: this key type has no use in TLS", key, value);
    } else if (!isdigit((unsigned char)*value) || *end || number == 0 || number > UINT16_MAX) {
        report_problem(domain->provider, "%s = %s: expected a number from 1 to 0xffff", key, value);
    } else {
        domain->code_points[use] = (uint16_t)number;
        return value;
    }
    return NULL;
}

/* All move before any is judged, so that two key types may trade places. One that cannot move goes
 * back, and may then displace another that took its place. */
static void move_built_in_code_points(struct reader *reader, enum tls_use use)
{
    struct provider *provider = reader->provider;
    const char *moved[KEY_TYPES_MAX] = {NULL};

    for (size_t i = 0; i < provider->type_count; i++)
        moved[i] = move_code_point(&provider->types[i], use);
    for (size_t i = 0; i < provider->type_count;) {
        struct domain *domain = &provider->types[i];
        const char *owner =
            moved[i] ? registry_code_point_owner(domain, &reader->claims, use) : NULL;

        if (!owner) {
            i++;
            continue;
        }
        report_problem(provider, "%s.%s = %s: %s has that code point; expected a free one",
                       domain->name, code_point_keys[use], moved[i], owner);
        domain->code_points[use] =
            use == TLS_GROUP ? domain->type->tls_group : domain->type->tls_sigalg;
        moved[i] = NULL;
        i = 0;
    }
}

static void offer_built_in(struct reader *reader, const struct key_type *type)
{
    if (registry_find(reader->provider, type->curve.name))
        return;

    struct domain domain = registry_describe(reader->provider, type);
    if (!registry_add(&domain))
        report_problem(reader->provider, "curves: %s: another object has its name or OID",
                       domain.name);
}

static void take_curve(struct reader *reader, const char *name)
{
    const struct key_type *type = catalogue_find(name);

    if (type) {
        offer_built_in(reader, type);
    } else if (strcasecmp(name, "all") == 0) {
        for (size_t i = 0; i < catalogue_size; i++)
            offer_built_in(reader, &catalogue[i]);
    } else if (strcasecmp(name, "none") != 0) {
        report_problem(reader->provider,
                       "curves = %s: expected all, none, or names from `curvesmith list` with "
                       "commas between them",
                       name);
    }
}

static void take_curve_file(struct reader *reader, const char *path)
{
    struct curve_fault fault;

    if (path[0] != '/') {
        report_problem(reader->provider, "curve_files = %s: expected an absolute path", path);
        return;
    }
    struct curve_file *file = curve_file_read(path, &fault);
    if (!file) {
        report_problem(reader->provider, "curve_files: %s", fault.message);
        return;
    }
    struct domain domain = registry_describe(reader->provider, &file->type);
    domain.file = file;
    for (enum tls_use use = 0; use < TLS_USES; use++)
        move_code_point(&domain, use);
    if (!registry_add_file(&domain, &reader->claims))
        curve_file_free(file);
}

static bool is_alias_in_use(const struct provider *provider, const char *alias)
{
    for (size_t i = 0; i < provider->type_count; i++)
        if (provider->types[i].speed_alias == alias)
            return true;
    return false;
}

static void take_speed_alias(struct reader *reader, const char *item)
{
    char alias[64], name[64], rest;
    const struct standard_curve *standard = NULL;
    struct domain *domain = NULL;

    if (sscanf(item, "%63[^: \t] : %63s %c", alias, name, &rest) == 2) {
        standard = standard_find(alias);
        domain = registry_find(reader->provider, name);
    }
    if (!standard || !domain || domain->speed_alias ||
        is_alias_in_use(reader->provider, standard->curve.name)) {
        report_problem(reader->provider,
                       "speed_alias = %s: expected a standard curve, a colon and an offered key "
                       "type, each used once, as in sect163k1:oef61m3",
                       item);
        return;
    }
    domain->speed_alias = standard->curve.name;
    fprintf(stderr, "curvesmith: speed_alias: what `openssl speed` calls %s is %s\n",
            domain->speed_alias, domain->name);
}

bool settings_apply(struct provider *provider)
{
    struct reader reader = {.provider = provider};
    const char *curves = setting(provider, "curves");

    read_engine_choice(provider);
    provider->trace = read_switch(provider, "trace");
    provider->replace_ec = read_switch(provider, "replace_ec");
    if (curves && !*curves)
        take_curve(&reader, curves);
    read_list(&reader, curves && *curves ? curves : "all", take_curve);
    for (enum tls_use use = 0; use < TLS_USES; use++)
        move_built_in_code_points(&reader, use);
    read_list(&reader, setting(provider, "curve_files"), take_curve_file);
    read_list(&reader, setting(provider, "speed_alias"), take_speed_alias);
    claims_close(&reader.claims);
    return !reader.out_of_memory && !reader.claims.failed;
}
