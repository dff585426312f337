#include "tool/doctor/patient.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void
print_finding(const char *kind, const char *format, va_list arguments)
{
    printf("%s: ", kind);
    vprintf(format, arguments);
    putchar('\n');
}

bool problem(struct patient *patient, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_finding("problem", format, arguments);
    va_end(arguments);
    patient->problems++;
    return false;
}

void warning(struct patient *patient, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_finding("warning", format, arguments);
    va_end(arguments);
    patient->warnings++;
}

/* NCONF_get_string() would fall back on the unnamed section, which OpenSSL's loader does not. */
const char *value_in(const struct patient *patient, const char *section, const char *key)
{
    STACK_OF(CONF_VALUE) *values = section ? NCONF_get_section(patient->conf, section) : NULL;

    for (int i = 0; i < sk_CONF_VALUE_num(values); i++)
        if (strcmp(sk_CONF_VALUE_value(values, i)->name, key) == 0)
            return sk_CONF_VALUE_value(values, i)->value;
    return NULL;
}

const char *identity_of(const struct patient *patient, const CONF_VALUE *entry)
{
    const char *identity = value_in(patient, entry->value, "identity");

    return identity ? identity : entry->name;
}
