/* A provider cannot list its settings, so only a reader of the file can find a misspelt key. */
#include "provider/core/settings.h"

#include <strings.h>

#include "provider/provider.h"
#include "tool/doctor/patient.h"
#include "tool/module.h"

#define KEY_SIZE 64

static const char *const core_keys[] = {"module", "activate", "identity", "soft_load", NULL};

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

static const char *closest_setting(const char *key)
{
    const char *closest = NULL;

    for (const struct supplier *const *supplier = suppliers; *supplier; supplier++)
        closest = closest_key(key, (*supplier)->setting_keys, closest);
    return closest_key(key, core_keys, closest_key(key, setting_keys, closest));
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
    const char *closest = dot ? closest_key(key, code_point_keys, NULL) : closest_setting(key);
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

void examine_settings(struct patient *patient)
{
    STACK_OF(CONF_VALUE) *settings = NCONF_get_section(patient->conf, patient->section);

    for (int i = 0; i < sk_CONF_VALUE_num(settings); i++)
        examine_setting(patient, sk_CONF_VALUE_value(settings, i));
}
