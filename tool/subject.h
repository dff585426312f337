/* What a user names for `bench` and `speed`: a key type, a standard curve or a curve file. */
#ifndef TOOL_SUBJECT_H
#define TOOL_SUBJECT_H

#include <limits.h>

#include "curve/file/file.h"

struct subject {
    const char *name;  /* that the providers know */
    const char *label; /* for a standard curve, the name that the user gave */
    const struct curve *curve;
    const struct key_type *type; /* NULL for a standard curve */
    struct curve_file *file;     /* NULL unless it is one, and then proven */

    /* The provider's settings that offer it, and nothing else. */
    const char *curves, *curve_files, *replace_ec;
    char path[PATH_MAX];
};

/* False after a message. */
bool subject_open(struct subject *subject, const char *name);
void subject_close(struct subject *subject);

#define SUBJECT_SETTINGS(subject)                                                                  \
    {"curves", (subject)->curves}, {"curve_files", (subject)->curve_files},                        \
    {                                                                                              \
        "replace_ec", (subject)->replace_ec                                                        \
    }

#endif
