#include "provider/ec/ecparameters.h"

#include <openssl/err.h>

#include "provider/ec/groups.h"

typedef struct {
    int32_t k1, k2, k3; /* ascending */
} pentanomial;

typedef struct {
    int32_t degree;
    ASN1_OBJECT *basis;
    ASN1_TYPE *terms; /* an INTEGER or a pentanomial */
} binary_field;

typedef struct {
    ASN1_OBJECT *type;
    ASN1_TYPE *definition; /* p or a binary_field */
} field_id;

typedef struct {
    ASN1_OCTET_STRING *a, *b;
    byte_bits *seed;
} coefficients;

typedef struct {
    int32_t version;
    field_id *field;
    coefficients *curve;
    ASN1_OCTET_STRING *generator;
    ASN1_INTEGER *order, *cofactor;
} explicit_curve;

/* clang-format off */
ASN1_SEQUENCE(pentanomial) = {
    ASN1_EMBED(pentanomial, k1, INT32),
    ASN1_EMBED(pentanomial, k2, INT32),
    ASN1_EMBED(pentanomial, k3, INT32),
} static_ASN1_SEQUENCE_END(pentanomial)

ASN1_SEQUENCE(binary_field) = {
    ASN1_EMBED(binary_field, degree, INT32),
    ASN1_SIMPLE(binary_field, basis, ASN1_OBJECT),
    ASN1_SIMPLE(binary_field, terms, ASN1_ANY),
} static_ASN1_SEQUENCE_END(binary_field)

ASN1_SEQUENCE(field_id) = {
    ASN1_SIMPLE(field_id, type, ASN1_OBJECT),
    ASN1_SIMPLE(field_id, definition, ASN1_ANY),
} static_ASN1_SEQUENCE_END(field_id)

ASN1_SEQUENCE(coefficients) = {
    ASN1_SIMPLE(coefficients, a, ASN1_OCTET_STRING),
    ASN1_SIMPLE(coefficients, b, ASN1_OCTET_STRING),
    ASN1_BYTE_BITS(ASN1_TFLG_OPTIONAL, coefficients, seed),
} static_ASN1_SEQUENCE_END(coefficients)

ASN1_SEQUENCE(explicit_curve) = {
    ASN1_EMBED(explicit_curve, version, INT32),
    ASN1_SIMPLE(explicit_curve, field, field_id),
    ASN1_SIMPLE(explicit_curve, curve, coefficients),
    ASN1_SIMPLE(explicit_curve, generator, ASN1_OCTET_STRING),
    ASN1_SIMPLE(explicit_curve, order, ASN1_INTEGER),
    ASN1_OPT(explicit_curve, cofactor, ASN1_INTEGER),
} static_ASN1_SEQUENCE_END(explicit_curve)

static bool set_integer(ASN1_INTEGER *integer, const uint8_t *number)
/* clang-format on */
{
    size_t size = EXPLICIT_BYTES;
    const uint8_t *digits = ec_number_trim(number, &size);

    return integer && ASN1_STRING_set(integer, digits, (int)size);
}

/* Returns a new INTEGER, which `any` owns. */
static ASN1_INTEGER *hold_integer(ASN1_TYPE *any)
{
    ASN1_INTEGER *integer = ASN1_INTEGER_new();

    if (integer)
        ASN1_TYPE_set(any, V_ASN1_INTEGER, integer);
    return integer;
}

static bool write_terms(binary_field *field, const unsigned *poly)
{
    if (poly[2] == 0) {
        ASN1_INTEGER *middle = hold_integer(field->terms);

        field->basis = OBJ_nid2obj(NID_X9_62_tpBasis);
        return middle && ASN1_INTEGER_set(middle, poly[1]);
    }
    pentanomial terms = {(int32_t)poly[3], (int32_t)poly[2], (int32_t)poly[1]};
    field->basis = OBJ_nid2obj(NID_X9_62_ppBasis);
    return ASN1_TYPE_pack_sequence(ASN1_ITEM_rptr(pentanomial), &terms, &field->terms);
}

static bool write_field(field_id *id, const unsigned *poly, const struct explicit_numbers *numbers)
{
    if (!numbers->is_binary) {
        id->type = OBJ_nid2obj(NID_X9_62_prime_field);
        return set_integer(hold_integer(id->definition), numbers->value[EXPLICIT_P]);
    }
    binary_field *field = ASN1_NEW(binary_field);
    if (!field)
        return false;
    id->type = OBJ_nid2obj(NID_X9_62_characteristic_two_field);
    field->degree = (int32_t)poly[0];
    bool written = write_terms(field, poly) &&
                   ASN1_TYPE_pack_sequence(ASN1_ITEM_rptr(binary_field), field, &id->definition);
    ASN1_FREE(binary_field, field);
    return written;
}

static bool write_values(explicit_curve *value, const struct key *key)
{
    const struct key_options *options = &key->options;
    int width = (int)group_sizes(key->group)->element_bytes, skip = EXPLICIT_BYTES - width;
    uint8_t generator[ELEMENT_BYTES_MAX];
    size_t size = explicit_generator(key->group, generator, options->generator_form);
    struct explicit_numbers numbers;

    explicit_numbers_of(&numbers, key->domain->curve);
    value->version = 1;
    value->cofactor = ASN1_INTEGER_new();
    return write_field(value->field, curve_polynomial(key->domain->curve), &numbers) &&
           ASN1_OCTET_STRING_set(value->curve->a, numbers.value[EXPLICIT_A] + skip, width) &&
           ASN1_OCTET_STRING_set(value->curve->b, numbers.value[EXPLICIT_B] + skip, width) &&
           (options->seed_size == 0 ||
            byte_bits_set(&value->curve->seed, options->seed, options->seed_size)) &&
           ASN1_OCTET_STRING_set(value->generator, generator, (int)size) &&
           set_integer(value->order, numbers.value[EXPLICIT_ORDER]) &&
           set_integer(value->cofactor, numbers.value[EXPLICIT_COFACTOR]);
}

ASN1_TYPE *ec_parameters_write(const struct key *key)
{
    ASN1_TYPE *parameters = NULL;

    if (key->options.is_explicit) {
        explicit_curve *value = ASN1_NEW(explicit_curve);

        if (value && write_values(value, key))
            parameters = ASN1_TYPE_pack_sequence(ASN1_ITEM_rptr(explicit_curve), value, NULL);
        ASN1_FREE(explicit_curve, value);
        return parameters;
    }
    ASN1_OBJECT *oid = OBJ_txt2obj(key->domain->oid, 1);
    if (oid && (parameters = ASN1_TYPE_new()))
        ASN1_TYPE_set(parameters, V_ASN1_OBJECT, oid);
    else
        ASN1_OBJECT_free(oid);
    return parameters;
}

/* From an OCTET STRING or an INTEGER, into zeros. */
static bool read_number(uint8_t number[EXPLICIT_BYTES], const ASN1_STRING *string)
{
    size_t size = (size_t)ASN1_STRING_length(string);
    const uint8_t *digits = ec_number_trim(ASN1_STRING_get0_data(string), &size);

    if (ASN1_STRING_type(string) == V_ASN1_NEG_INTEGER || size == 0 || size > EXPLICIT_BYTES)
        return false;
    memcpy(number + EXPLICIT_BYTES - size, digits, size);
    return true;
}

static bool read_terms(struct explicit_numbers *numbers, const binary_field *field)
{
    if (OBJ_obj2nid(field->basis) == NID_X9_62_tpBasis)
        return ASN1_TYPE_get(field->terms) == V_ASN1_INTEGER &&
               explicit_add_term(numbers, ASN1_INTEGER_get(field->terms->value.integer));

    pentanomial *terms = ASN1_UNPACK(pentanomial, field->terms);
    bool is_read = terms && OBJ_obj2nid(field->basis) == NID_X9_62_ppBasis && 0 < terms->k1 &&
                   terms->k1 < terms->k2 && terms->k2 < terms->k3 && terms->k3 < field->degree &&
                   explicit_add_term(numbers, terms->k1) && explicit_add_term(numbers, terms->k2) &&
                   explicit_add_term(numbers, terms->k3);
    ASN1_FREE(pentanomial, terms);
    return is_read;
}

static bool read_field(struct explicit_numbers *numbers, const field_id *id)
{
    numbers->is_binary = OBJ_obj2nid(id->type) == NID_X9_62_characteristic_two_field;
    if (!numbers->is_binary)
        return OBJ_obj2nid(id->type) == NID_X9_62_prime_field &&
               ASN1_TYPE_get(id->definition) == V_ASN1_INTEGER &&
               read_number(numbers->value[EXPLICIT_P], id->definition->value.integer);

    binary_field *field = ASN1_UNPACK(binary_field, id->definition);
    bool is_read = field && explicit_add_term(numbers, field->degree) &&
                   explicit_add_term(numbers, 0) && read_terms(numbers, field);
    ASN1_FREE(binary_field, field);
    return is_read;
}

static bool read_values(struct ec_explicit *values, const explicit_curve *value)
{
    struct explicit_numbers *numbers = &values->numbers;

    values->generator = ASN1_STRING_get0_data(value->generator);
    values->generator_size = (size_t)ASN1_STRING_length(value->generator);
    return value->version == 1 && read_field(numbers, value->field) &&
           read_number(numbers->value[EXPLICIT_A], value->curve->a) &&
           read_number(numbers->value[EXPLICIT_B], value->curve->b) &&
           read_number(numbers->value[EXPLICIT_ORDER], value->order) &&
           (!value->cofactor || read_number(numbers->value[EXPLICIT_COFACTOR], value->cofactor)) &&
           (!value->curve->seed ||
            byte_bits_get(value->curve->seed, &values->seed, &values->seed_size));
}

struct domain *ec_parameters_read(struct provider *provider, const ASN1_TYPE *parameters,
                                  struct key_options *options)
{
    struct ec_explicit values = {0};
    struct domain *domain = NULL;
    char oid[CURVE_OID_SIZE];

    if (ASN1_TYPE_get(parameters) == V_ASN1_OBJECT) {
        asn1_oid_text(oid, parameters->value.object);
        domain = ec_group_by_name(provider, oid);
        if (domain)
            *options = ec_group_options(domain);
        return domain;
    }
    ERR_set_mark();
    explicit_curve *value = ASN1_UNPACK(explicit_curve, parameters);
    if (value && read_values(&values, value))
        domain = ec_group_by_values(provider, &values, options);
    ASN1_FREE(explicit_curve, value);
    ERR_pop_to_mark();
    return domain;
}
