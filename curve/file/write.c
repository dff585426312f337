#include "curve/file/write.h"

#include "curve/file/file.h"

void write_number(FILE *stream, const char *key, const char *hex)
{
    fprintf(stream, "%-5s = %s%s\n", key, hex[1] || hex[0] > '9' ? "0x" : "", hex);
}

static void write_field(FILE *stream, const struct curve *curve)
{
    fprintf(stream, "field = %s\n", curve_family_name(curve->family));
    if (curve->family == FAMILY_BINARY) {
        fputs("poly  = ", stream);
        for (const unsigned *exponent = curve->poly; *exponent; exponent++)
            fprintf(stream, "%u, ", *exponent);
        fputs("0\n", stream);
        return;
    }
    write_number(stream, "p", curve->p);
    if (curve->family == FAMILY_OEF) {
        fprintf(stream, "m     = %u\n", curve->degree);
        write_number(stream, "omega", curve->omega);
    }
}

static bool has_a_minus_3(const struct curve *curve)
{
    if (!curve->p)
        return false;
    struct number p = number_from_hex_vartime(curve->p), a = number_from_hex_vartime(curve->a);

    words_add(a.word, a.word, (struct number){{3}}.word, NUMBER_WORDS);
    return number_is_equal(&a, &p);
}

void write_group(FILE *stream, const struct curve *curve)
{
    if (has_a_minus_3(curve))
        fputs("a     = -3\n", stream);
    else
        write_number(stream, "a", curve->a);
    write_number(stream, "b", curve->b);
    write_number(stream, "gx", curve->gx);
    write_number(stream, "gy", curve->gy);
    write_number(stream, "n", curve->n);
    write_number(stream, "h", curve->h);
}

void write_curve(FILE *stream, const struct curve *curve)
{
    fprintf(stream, "name  = %s\n", curve->name);
    write_field(stream, curve);
    write_group(stream, curve);
}
