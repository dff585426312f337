/* `curvesmith import`: finds explicit EC parameters (SEC 1, appendix C.2) anywhere in a DER value.
 * OpenSSL's key decoders would not do: 4.0 refuses unknown curves, and some builds binary ones. */
#include <openssl/asn1.h>
#include <openssl/err.h>
#include <openssl/objects.h>
#include <openssl/pem.h>
#include <stdlib.h>

#include "curve/file/proof.h"
#include "tool/command.h"
#include "tool/curve_text.h"

#define FILE_BYTES_MAX ((size_t)1024 * 1024)
#define PARAMETER_BYTES_MAX 8192

struct search {
    FILE *text;          /* gets the keys of a curve file */
    const char *problem; /* set if parameters were found but cannot be used */
};

/* The member of a SEQUENCE if it has that type, or NULL. */
static const ASN1_TYPE *member(const ASN1_SEQUENCE_ANY *sequence, int index, int type)
{
    const ASN1_TYPE *value = sk_ASN1_TYPE_value(sequence, index);

    return value && ASN1_TYPE_get(value) == type ? value : NULL;
}

static int oid_member(const ASN1_SEQUENCE_ANY *sequence, int index)
{
    const ASN1_TYPE *value = member(sequence, index, V_ASN1_OBJECT);

    return value ? OBJ_obj2nid(value->value.object) : NID_undef;
}

static ASN1_SEQUENCE_ANY *sequence_member(const ASN1_SEQUENCE_ANY *sequence, int index)
{
    return ASN1_TYPE_unpack_sequence(ASN1_ITEM_rptr(ASN1_SEQUENCE_ANY),
                                     member(sequence, index, V_ASN1_SEQUENCE));
}

static void sequence_free(ASN1_SEQUENCE_ANY *sequence)
{
    sk_ASN1_TYPE_pop_free(sequence, ASN1_TYPE_free);
}

/* For an INTEGER, which must not be negative, or an OCTET STRING. */
static bool write_bytes(FILE *text, const char *key, const ASN1_TYPE *value)
{
    if (!value || ASN1_STRING_type(value->value.asn1_string) == V_ASN1_NEG_INTEGER)
        return false;
    fprintf(text, "%s = 0x", key);
    for (int i = 0; i < ASN1_STRING_length(value->value.asn1_string); i++)
        fprintf(text, "%02x", ASN1_STRING_get0_data(value->value.asn1_string)[i]);
    return fputc('\n', text) != EOF;
}

static bool write_exponent(FILE *text, const ASN1_SEQUENCE_ANY *sequence, int index)
{
    const ASN1_TYPE *value = member(sequence, index, V_ASN1_INTEGER);

    return value && fprintf(text, "%ld, ", ASN1_INTEGER_get(value->value.integer)) > 0;
}

static bool write_binary_field(struct search *search, const ASN1_SEQUENCE_ANY *field_id)
{
    ASN1_SEQUENCE_ANY *field = sequence_member(field_id, 1), *terms = sequence_member(field, 2);
    int basis = oid_member(field, 1);
    FILE *text = search->text;

    fputs("field = binary\npoly = ", text);
    bool ok = write_exponent(text, field, 0) &&
              (basis == NID_X9_62_tpBasis
                   ? write_exponent(text, field, 2)
                   : basis == NID_X9_62_ppBasis && write_exponent(text, terms, 2) &&
                         write_exponent(text, terms, 1) && write_exponent(text, terms, 0));
    fputs("0\n", text);
    if (basis == NID_X9_62_onBasis)
        search->problem = "the field has a normal basis, which is not supported";
    sequence_free(terms);
    sequence_free(field);
    return ok;
}

static bool write_prime_field(FILE *text, const ASN1_SEQUENCE_ANY *field_id)
{
    fputs("field = prime\n", text);
    return write_bytes(text, "p", member(field_id, 1, V_ASN1_INTEGER));
}

/* A hybrid point is an uncompressed one with a redundant bit. */
static bool write_generator(FILE *text, const ASN1_TYPE *base)
{
    const ASN1_STRING *point = base ? base->value.octet_string : NULL;
    uint8_t *bytes =
        point && ASN1_STRING_length(point) ? (uint8_t *)ASN1_STRING_get0_data(point) : NULL;

    if (bytes && (bytes[0] | 1) == 7)
        bytes[0] = 4;
    return write_bytes(text, "g", base);
}

/* Whether the DER value is a SpecifiedECDomain, usable or not. */
static bool take_parameters(struct search *search, const uint8_t *der, long size)
{
    ASN1_SEQUENCE_ANY *domain = d2i_ASN1_SEQUENCE_ANY(NULL, &der, size);
    ASN1_SEQUENCE_ANY *field_id = sequence_member(domain, 1), *curve = sequence_member(domain, 2);
    int field_type = oid_member(field_id, 0);
    bool is_prime = field_type == NID_X9_62_prime_field;
    bool found = is_prime || field_type == NID_X9_62_characteristic_two_field;
    FILE *text = search->text;

    if (found) {
        search->problem = "the explicit parameters are malformed";
        if ((is_prime ? write_prime_field(text, field_id) : write_binary_field(search, field_id)) &&
            write_bytes(text, "a", member(curve, 0, V_ASN1_OCTET_STRING)) &&
            write_bytes(text, "b", member(curve, 1, V_ASN1_OCTET_STRING)) &&
            write_generator(text, member(domain, 3, V_ASN1_OCTET_STRING)) &&
            write_bytes(text, "n", member(domain, 4, V_ASN1_INTEGER)))
            search->problem = NULL;
        write_bytes(text, "h", member(domain, 5, V_ASN1_INTEGER));
    }
    sequence_free(curve);
    sequence_free(field_id);
    sequence_free(domain);
    return found;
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
static bool derive_cofactor(struct curve *curve)
{
    struct number largest = curve_largest_element(curve);
    BIGNUM *q = BN_new(), *n = BN_new(), *h = BN_new();
    BN_CTX *scratch = BN_CTX_new();
    uint8_t bytes[NUMBER_BYTES];
    bool ok = q && n && h && scratch && set_bignum(q, &largest) && set_bignum(n, &curve->n) &&
              BN_rshift1(h, n) && BN_add(q, q, h) && BN_add_word(q, 2) &&
              BN_div(h, NULL, q, n, scratch) && BN_bn2binpad(h, bytes, sizeof bytes) > 0;

    if (ok)
        words_from_bytes(curve->h.word, NUMBER_WORDS, bytes, sizeof bytes);
    BN_free(q);
    BN_free(n);
    BN_free(h);
    BN_CTX_free(scratch);
    return ok;
}

static bool print_if_sound(const char *path, const char *text, bool allow_weak)
{
    struct curve_fault fault = {.message = "out of memory"};
    struct curve_file *draft = curve_file_parse_draft(path, text, strlen(text), &fault);
    struct curve_file *proven = NULL;

    if (draft && (curve_file_gives(draft, CURVE_KEY_H) || derive_cofactor(&draft->type.curve)))
        proven = prove_curve(&draft->type.curve, allow_weak, &fault);
    curve_file_free(draft);
    if (!proven)
        return refuse("%s: %s", path, fault.message + fault.place_length);
    print_proven_curve(proven);
    curve_file_free(proven);
    return true;
}

static bool import_file(const char *path, const char *name, bool allow_weak)
{
    size_t size, text_size;
    char *bytes = read_whole_file(path, FILE_BYTES_MAX, &size), *text = NULL;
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
