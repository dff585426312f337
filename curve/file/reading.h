/* The stages of reading a curve file. Each returns false after filling the fault. */
#ifndef CURVE_FILE_READING_H
#define CURVE_FILE_READING_H

#include "curve/file/file.h"

struct reading {
    struct curve_file *file;
    struct curve_fault *fault;
    char *value[CURVE_KEY_COUNT]; /* trimmed, on one line; NULL if the key is absent */
    bool is_draft;
};

#define REFUSE(reading, ...) curve_file_blame((reading)->file, (reading)->fault, __VA_ARGS__)

/* Splits text into values, which it writes to `storage`: at most size + 1 bytes. */
bool read_entries(struct reading *reading, char *storage, const char *text, size_t size);

/* The family and the field's numbers, which must make a field. */
bool read_field(struct reading *reading);

/* a, b, the generator, n and h. */
bool read_curve(struct reading *reading);

/* What read_curve() demands of those numbers, for a record that holds them already. */
bool check_curve(struct reading *reading);

/* The name, the OIDs, the code points and `allow_weak`. */
bool read_identity(struct reading *reading);

/* Helpers of those stages. All but the first want a key that is present. */
bool require_key(struct reading *reading, enum curve_key key);
bool read_natural(struct reading *reading, enum curve_key key, struct number *r);
bool read_element(struct reading *reading, enum curve_key key, struct number *r);

/* Advice to append to a refusal, if the value could be hex that happens to have no letter. */
const char *decimal_hint(const char *text);

/* Sets the OID that follows from the curve's numbers. */
void set_hashed_oid(struct curve_file *file);

/* Why this project cannot serve the form of curve or basis that a word names. NULL if it names
 * none. */
const char *unsupported_form(const char *text);

/* A fault that no known key is to blame for. `line` may be 0, and `key` NULL. Returns false. */
__attribute__((format(printf, 5, 6))) bool fault_at(struct curve_fault *fault, const char *path,
                                                    unsigned line, const char *key,
                                                    const char *cause, ...);
bool fault_out_of_memory(struct curve_fault *fault, const char *path);

#endif
