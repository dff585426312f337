/* The configuration that `curvesmith doctor` examines, and its findings. */
#ifndef TOOL_DOCTOR_PATIENT_H
#define TOOL_DOCTOR_PATIENT_H

#include <openssl/conf.h>
#include <stdbool.h>

struct patient {
    const char *path;
    CONF *conf;
    const char *list;           /* the section that lists the providers */
    const char *name, *section; /* that the configuration gives our provider */
    OSSL_LIB_CTX *libctx;
    OSSL_PROVIDER *provider;
    unsigned problems, warnings;
};

/* Each prints a line. A problem is certain and fails the command, and problem() returns false. A
 * warning is for what may be harmless. */
__attribute__((format(printf, 2, 3))) bool problem(struct patient *patient, const char *format,
                                                   ...);
__attribute__((format(printf, 2, 3))) void warning(struct patient *patient, const char *format,
                                                   ...);

/* NULL if the section is NULL, or lacks the key. */
const char *value_in(const struct patient *patient, const char *section, const char *key);

/* The name by which OpenSSL knows the provider of an entry in the list. */
const char *identity_of(const struct patient *patient, const CONF_VALUE *entry);

/* The keys of our section. */
void examine_settings(struct patient *patient);

/* A key type that a setting takes over from OpenSSL. */
struct replacement {
    const char *setting, *key_type;
    const char *other_name; /* by which a provider may offer it, or NULL */
    const char *signature;  /* NULL if it does not sign */
};

/* Who else offers it, and whom programs get. Returns false after a problem or a warning. */
bool examine_rivals(struct patient *patient, struct replacement prize);

#endif
