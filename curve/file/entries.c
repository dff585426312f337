/* The lines of a curve file: `key = value`, comments and continuations. */
#include <strings.h>

#include "curve/file/reading.h"

const char *unsupported_form(const char *text)
{
    if (strcasestr(text, "montgomery"))
        return "Montgomery curves are not supported: give the short Weierstrass form";
    if (strcasestr(text, "edwards"))
        return "Edwards curves are not supported: give the short Weierstrass form";
    if (strcasestr(text, "normal") || strcasestr(text, "onb") || strcasestr(text, "gnb"))
        return "a normal basis is not supported: give the values in a polynomial basis";
    return NULL;
}

/* Copies text, with "\n" for each line end, and ASCII for the spaces and minus signs that come
 * along with a paste from a typeset page. The copy is no longer than the text. */
static void copy_plain(char *copy, const char *text, size_t size)
{
    static const struct {
        const char *typed, *plain;
    } spellings[] = {
        {"\r\n", "\n"},  {"\r", "\n"},    {"\t", " "},     {"\f", " "},
        {"\ufeff", ""},  {"\u200b", ""},  {"\u00a0", " "}, {"\u2009", " "},
        {"\u202f", " "}, {"\u2212", "-"}, {"\u2013", "-"},
    };

    for (size_t done = 0; done < size;) {
        size_t i = 0, length = 0;

        for (; i < COUNT_OF(spellings); i++) {
            length = strlen(spellings[i].typed);
            if (length <= size - done && memcmp(text + done, spellings[i].typed, length) == 0)
                break;
        }
        if (i == COUNT_OF(spellings)) {
            *copy++ = text[done++];
        } else {
            copy = stpcpy(copy, spellings[i].plain);
            done += length;
        }
    }
    *copy = '\0';
}

static char *trim(char *text)
{
    size_t length = strlen(text);

    while (length > 0 && text[length - 1] == ' ')
        text[--length] = '\0';
    return text + strspn(text, " ");
}

static bool refuse_unknown_key(struct reading *reading, unsigned line, const char *name,
                               const char *value)
{
    const char *path = reading->file->path;
    const char *form = strcasecmp(name, "d") == 0 ? unsupported_form("edwards") : NULL;

    if (!*name)
        return fault_at(reading->fault, path, line, NULL, "there is no key before the \"=\"");
    if (form || (form = unsupported_form(name)) || (form = unsupported_form(value)))
        return fault_at(reading->fault, path, line, name, "unknown key; %s", form);
    return fault_at(reading->fault, path, line, name,
                    "unknown key; the keys are name, field, p, m, omega, poly, a, b, g, gx, gy, n, "
                    "h, oid, tls_group, tls_sigalg, ec_oid and allow_weak");
}

static bool add_entry(struct reading *reading, unsigned line, const char *name, char *value)
{
    struct curve_file *file = reading->file;

    for (unsigned key = 0; key < CURVE_KEY_COUNT; key++) {
        if (strcasecmp(name, curve_key_name(key)) != 0)
            continue;
        if (file->line[key])
            return fault_at(reading->fault, file->path, line, curve_key_name(key),
                            "repeated key, first given on line %u", file->line[key]);
        file->line[key] = line;
        reading->value[key] = value;
        return true;
    }
    return refuse_unknown_key(reading, line, name, value);
}

/* Values stay where they stand in `rest`. A continuation moves up to the end of its value. */
static bool split_lines(struct reading *reading, char *rest)
{
    char *value = NULL, *value_end = NULL;

    for (unsigned line = 1; rest; line++) {
        char *text = strsep(&rest, "\n");
        bool is_indented = *text == ' ';

        text[strcspn(text, "#")] = '\0';
        text = trim(text);
        if (!*text)
            continue;
        if (strchr(text, '=')) {
            const char *name = trim(strsep(&text, "="));

            value = trim(text);
            value_end = value + strlen(value);
            if (!add_entry(reading, line, name, value))
                return false;
        } else if (is_indented && value) {
            size_t length = strlen(text);

            if (value_end != value)
                *value_end++ = ' ';
            value_end = (char *)memmove(value_end, text, length + 1) + length;
        } else {
            const char *form = unsupported_form(text);

            return fault_at(reading->fault, reading->file->path, line, NULL, "\"%.40s\": %s", text,
                            form ? form
                                 : "expected \"key = value\", or an indented line that continues "
                                   "a value");
        }
    }
    return true;
}

bool read_entries(struct reading *reading, char *storage, const char *text, size_t size)
{
    if (memchr(text, '\0', size))
        return fault_at(reading->fault, reading->file->path, 0, NULL,
                        "the file is binary or UTF-16: save it as UTF-8 text");
    copy_plain(storage, text, size);
    if (!split_lines(reading, storage))
        return false;
    for (unsigned key = 0; key < CURVE_KEY_COUNT; key++)
        if (reading->value[key] && !*reading->value[key])
            return REFUSE(reading, key, "the value is empty");
    return true;
}
