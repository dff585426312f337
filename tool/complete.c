/* `curvesmith complete`: works out what a curve file lacks. */
#include <openssl/crypto.h>

#include "tool/command.h"
#include "tool/curve_text.h"
#include "tool/gp.h"

/* Prints the user's text as it stands, comments and all, and then the keys that it lacked. */
static bool print_if_sound(const struct curve_file *draft, const char *text, size_t size,
                           const struct curve *whole)
{
    struct curve_fault fault;
    struct curve_file *proven = prove_curve(whole, draft->allow_weak, &fault);

    if (!proven)
        return refuse("%s: %s", draft->path, fault.message + fault.place_length);
    curve_file_free(proven);
    printf("%.*s%s", (int)size, text, text[size - 1] == '\n' ? "" : "\n");
    for (unsigned key = CURVE_KEY_GX; key <= CURVE_KEY_H; key++)
        if (!curve_file_gives(draft, key))
            write_key(stdout, whole, key);
    return true;
}

static bool complete_draft(const struct curve_file *draft, const char *text, size_t size)
{
    static const enum curve_key keys[] = {CURVE_KEY_A,  CURVE_KEY_B, CURVE_KEY_GX,
                                          CURVE_KEY_GY, CURVE_KEY_N, CURVE_KEY_H};
    const struct curve *given = &draft->type.curve;
    char call[COUNT_OF(keys) * (CURVE_HEX_SIZE + 4) + 16] = "complete(", hex[CURVE_HEX_SIZE];
    bool is_whole = true;
    struct gp gp;

    for (size_t i = 0, length = strlen(call); i < COUNT_OF(keys); i++) {
        bool is_given = curve_file_gives(draft, keys[i]);

        is_whole &= is_given;
        length +=
            (size_t)snprintf(call + length, sizeof call - length, "%s%s%s", is_given ? "0x" : "-1",
                             is_given ? curve_key_hex(hex, given, keys[i]) : "",
                             i + 1 < COUNT_OF(keys) ? ", " : ")");
    }
    if (is_whole)
        return print_if_sound(draft, text, size, given);
    if (!gp_start(&gp, draft->path, given, call))
        return false;
    bool found = gp_next_curve(&gp);
    gp_stop(&gp);
    return found && print_if_sound(draft, text, size, &gp.curve);
}

static enum status complete(int argc, char **argv)
{
    const char *path = expect_only_operands(argc, argv, 1, 1);
    struct curve_fault fault;
    size_t size;
    char *text = curve_file_text(path, &size, &fault);
    struct curve_file *draft = text ? curve_file_parse_draft(path, text, size, &fault) : NULL;
    bool ok = draft ? complete_draft(draft, text, size) : refuse("%s", fault.message);

    OPENSSL_free(text);
    curve_file_free(draft);
    return status_of(ok);
}

const struct command complete_command = {
    .name = "complete",
    .summary = "Work out a curve file's missing n, h or generator",
    .usage = "curvesmith complete FILE",
    .help = "Prints a curve file with the keys added that it lacks: n, h, gy, or both gx and gy.\n"
            "n is the order of the generator, or else the largest prime factor of the curve's\n"
            "order. The result is proven before it is printed. Needs gp, of PARI/GP.\n",
    .run = complete,
};
