/* `curvesmith import`: finds explicit EC parameters (SEC 1, appendix C.2) anywhere in a DER value.
 * OpenSSL's key decoders would not do: 4.0 refuses unknown curves, and some builds binary ones. */
#include <errno.h>
#include <openssl/asn1.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <stdlib.h>

#include "curve/classic/integer.h"
#include "provider/ec/specified_curve.h"
#include "tool/command.h"
#include "tool/curve_text.h"

#define FILE_BYTES_MAX ((size_t)1024 * 1024)
#define PARAMETER_BYTES_MAX 8192

struct search {
    FILE *text;          /* gets the keys of a curve file */
    const char *problem; /* set if parameters were found but cannot be used */
};

static void write_bytes(FILE *text, const char *key, struct bytes value)
{
    fprintf(text, "%s = 0x", key);
    for (size_t i = 0; i < value.size; i++)
        fprintf(text, "%02x", value.data[i]);
    fputc('\n', text);
}

static void write_keys(FILE *text, const struct specified_curve *curve)
{
    uint8_t *point = (uint8_t *)curve->generator.data;

    fputs(curve->terms ? "field = binary\npoly = " : "field = prime\n", text);
    for (size_t i = 0; i < curve->terms; i++)
        fprintf(text, "%ld%s", curve->poly[i], i + 1 < curve->terms ? ", " : "\n");
    if (!curve->terms)
        write_bytes(text, "p", curve->number[EXPLICIT_P]);
    write_bytes(text, "a", curve->number[EXPLICIT_A]);
    write_bytes(text, "b", curve->number[EXPLICIT_B]);
    if (curve->generator.size > 0 && (point[0] | 1) == 7)
        point[0] = 4; /* a hybrid point is an uncompressed one with a redundant bit */
    write_bytes(text, "g", curve->generator);
    write_bytes(text, "n", curve->number[EXPLICIT_ORDER]);
    if (curve->number[EXPLICIT_COFACTOR].data)
        write_bytes(text, "h", curve->number[EXPLICIT_COFACTOR]);
}

/* Whether the DER value is a SpecifiedECDomain, usable or not. */
static bool take_parameters(struct search *search, const uint8_t *der, long size)
{
    static const char *const problems[] = {
        [SPECIFIED_MALFORMED] = "the explicit parameters are malformed",
        [SPECIFIED_NORMAL_BASIS] = "the field has a normal basis, which is not supported",
    };
    ASN1_TYPE *value = d2i_ASN1_TYPE(NULL, &der, size);
    struct specified_curve curve;
    enum specified_reading reading = specified_curve_read(&curve, value);

    if (reading != SPECIFIED_ABSENT)
        search->problem = problems[reading];
    if (reading == SPECIFIED_READ)
        write_keys(search->text, &curve);
    specified_curve_clear(&curve);
    ASN1_TYPE_free(value);
    return reading != SPECIFIED_ABSENT;
}

/* A version from 1 up, then a SEQUENCE. This spares private keys from being copied. */
static bool could_be_parameters(const uint8_t *content, long length)
{
    return length > 4 && length < PARAMETER_BYTES_MAX && content[0] == V_ASN1_INTEGER &&
           content[1] == 1 && content[2] != 0 &&
           content[3] == (V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED);
}

/* Visits constructed values in the order of their headers, by stepping into each one. */
static bool search_der(struct search *search, const uint8_t *der, long size)
{
    for (const uint8_t *end = der + size; der < end;) {
        const uint8_t *start = der;
        int tag, class;
        long length;
        int form = ASN1_get_object(&der, &length, &tag, &class, end - der);

        if (form & 0x80)
            return false;
        if (!(form & V_ASN1_CONSTRUCTED))
            der += length;
        else if (could_be_parameters(der, length) &&
                 take_parameters(search, start, der - start + length))
            return true;
    }
    return false;
}

static bool search_file(struct search *search, const char *bytes, size_t size)
{
    BIO *pem = BIO_new_mem_buf(bytes, (int)size);
    char *label, *header;
    uint8_t *der;
    long length;
    bool found = search_der(search, (const uint8_t *)bytes, (long)size);

    while (!found && pem && PEM_read_bio(pem, &label, &header, &der, &length)) {
        if (strstr(label, "ENCRYPTED") || strstr(header, "ENCRYPTED"))
            search->problem = "the key is encrypted: import its public key instead";
        else
            found = search_der(search, der, length);
        OPENSSL_free(label);
        OPENSSL_free(header);
        OPENSSL_clear_free(der, (size_t)length);
    }
    BIO_free(pem);
    ERR_clear_error();
    return found && !search->problem;
}

/* The cofactor is optional in the parameters. It is the integer nearest to (q + 1) / n. */
static void derive_cofactor(struct curve *curve)
{
    integer sum = {0}, quotient = {0}, remainder;
    struct divisor n;

    divisor_init_vartime(&n, curve->n.word, NUMBER_WORDS);
    words_shift_right(sum, n.value, 1, NUMBER_WORDS);
    sum[NUMBER_WORDS] = words_add(sum, sum, curve_largest_element(curve).word, NUMBER_WORDS);
    words_add(sum, sum, (const integer){2}, NUMBER_WORDS + 1);
    classical_divide_vartime(quotient, remainder, sum, NUMBER_WORDS + 1, &n);
    memcpy(curve->h.word, quotient, sizeof curve->h.word);
}

static bool print_if_sound(const char *path, const char *text, bool allow_weak)
{
    struct curve_fault fault;
    struct curve_file *draft = curve_file_parse_draft(path, text, strlen(text), &fault);
    struct curve_file *proven = NULL;

    if (draft && !curve_file_gives(draft, CURVE_KEY_H))
        derive_cofactor(&draft->type.curve);
    if (draft)
        proven = prove_curve(&draft->type.curve, allow_weak, &fault);
    curve_file_free(draft);
    if (!proven)
        return refuse("%s: %s", path, fault.message + fault.place_length);
    print_proven_curve(proven);
    curve_file_free(proven);
    return true;
}

/* To free(). NULL after a message. */
static char *read_whole_file(const char *path, size_t *size)
{
    FILE *stream = fopen(path, "rb");
    char *bytes = stream ? malloc(FILE_BYTES_MAX + 1) : NULL;
    bool ok = bytes && ((*size = fread(bytes, 1, FILE_BYTES_MAX + 1, stream)), !ferror(stream));

    if (!ok)
        refuse("%s: cannot read the file: %s", path, strerror(errno));
    else if (*size > FILE_BYTES_MAX)
        ok = refuse("%s: the file is too large: the limit is %zu KiB", path, FILE_BYTES_MAX / 1024);
    if (stream)
        fclose(stream);
    if (ok)
        return bytes;
    free(bytes);
    return NULL;
}

static bool import_file(const char *path, const char *name, bool allow_weak)
{
    size_t size, text_size;
    char *bytes = read_whole_file(path, &size), *text = NULL;
    struct search search = {
        .problem = "found no explicit EC parameters, as PEM or DER; if the file only names its "
                   "curve, \"openssl ecparam -name CURVE -param_enc explicit\" writes them"};

    if (!bytes)
        return false;
    search.text = open_memstream(&text, &text_size);
    bool found = search.text && fprintf(search.text, "name = %s\n", name) > 0 &&
                 search_file(&search, bytes, size);
    if (!search.text || fclose(search.text) != 0)
        search.problem = "out of memory";
    bool ok = found && !search.problem ? print_if_sound(path, text, allow_weak)
                                       : refuse("%s: %s", path, search.problem);

    OPENSSL_cleanse(bytes, size);
    free(bytes);
    free(text);
    return ok;
}

static enum status import(int argc, char **argv)
{
    static const struct option options[] = {{"name", required_argument, NULL, 'n'},
                                            {"allow-weak", no_argument, NULL, 'w'},
                                            HELP_OPTION};
    const char *name = NULL;
    bool allow_weak = false;

    for (int option; (option = next_option(argc, argv, options)) != -1;) {
        if (option == 'n')
            name = optarg;
        allow_weak |= option == 'w';
    }
    const char *path = expect_operands(argc, argv, 1, 1);
    return status_of(accept_new_name(name) && import_file(path, name, allow_weak));
}

const struct command import_command = {
    .name = "import",
    .summary = "Make a curve file from explicit EC parameters",
    .usage = "curvesmith import --name NAME [--allow-weak] FILE",
    .help =
        "Prints a curve file for the first explicit EC parameters in FILE: on their own, or in\n"
        "a key, a request or a certificate, as PEM or DER. The curve is proven first.\n\n"
        "  --allow-weak   take a weak curve too, and write allow_weak = yes for it\n",
    .run = import,
};
