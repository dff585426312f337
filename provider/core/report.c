#include "provider/core/report.h"

#include <stdio.h>

#define SENTENCE_SIZE 1024

static void set_error(const struct provider *provider, int reason, const char *format, ...)
{
    va_list arguments;

    if (ERR_GET_LIB((unsigned long)reason) == 0)
        reason = (int)ERR_PACK(ERR_LIB_PROV, 0, reason);
    va_start(arguments, format);
    LOOK_UP(provider->core, CORE_VSET_ERROR, core_vset_error)
    (provider->handle, (uint32_t)reason, format, arguments);
    va_end(arguments);
}

void report_error(const struct provider *provider, const char *file, int line, const char *function,
                  int reason, const char *format, ...)
{
    char sentence[SENTENCE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    LOOK_UP(provider->core, CORE_NEW_ERROR, core_new_error)(provider->handle);
    LOOK_UP(provider->core, CORE_SET_ERROR_DEBUG, core_set_error_debug)
    (provider->handle, file, line, function);
    set_error(provider, reason, "curvesmith: %s", sentence);
}

void report_problem(struct provider *provider, const char *format, ...)
{
    char sentence[SENTENCE_SIZE];
    size_t used = strlen(provider->problems);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    fprintf(stderr, "curvesmith: %s\n", sentence);
    snprintf(provider->problems + used, sizeof provider->problems - used, "%s\n", sentence);
}

void report_operation(const char *operation, const char *curve, const char *backend)
{
    fprintf(stderr, "curvesmith: %s %s %s\n", operation, curve, backend);
}
