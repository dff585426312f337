#include "provider/ec/specified_curve.h"

#include "provider/codec/asn1.h"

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
    ASN1_TYPE *hash;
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
    ASN1_OPT(explicit_curve, hash, ASN1_ANY),
} static_ASN1_SEQUENCE_END(explicit_curve)

static bool set_string(ASN1_STRING *string, struct bytes value)
/* clang-format on */
{
    return string && ASN1_STRING_set(string, value.data, (int)value.size);
}

/* Returns a new INTEGER, which `any` owns. */
static ASN1_INTEGER *hold_integer(ASN1_TYPE *any)
{
    ASN1_INTEGER *integer = ASN1_INTEGER_new();

    if (integer)
        ASN1_TYPE_set(any, V_ASN1_INTEGER, integer);
    return integer;
}

static bool write_terms(binary_field *field, const struct specified_curve *curve)
{
    const long *poly = curve->poly;

    field->degree = (int32_t)poly[0];
    if (curve->terms == 3) {
        ASN1_INTEGER *middle = hold_integer(field->terms);

        field->basis = OBJ_nid2obj(NID_X9_62_tpBasis);
        return middle && ASN1_INTEGER_set(middle, poly[1]);
    }
    pentanomial terms = {(int32_t)poly[3], (int32_t)poly[2], (int32_t)poly[1]};
    field->basis = OBJ_nid2obj(NID_X9_62_ppBasis);
    return ASN1_TYPE_pack_sequence(ASN1_ITEM_rptr(pentanomial), &terms, &field->terms);
}

static bool write_field(field_id *id, const struct specified_curve *curve)
{
    id->type =
        OBJ_nid2obj(curve->terms ? NID_X9_62_characteristic_two_field : NID_X9_62_prime_field);
    if (!curve->terms)
        return set_string(hold_integer(id->definition), curve->number[EXPLICIT_P]);

    binary_field *field = ASN1_NEW(binary_field);
    bool written = field && write_terms(field, curve) &&
                   ASN1_TYPE_pack_sequence(ASN1_ITEM_rptr(binary_field), field, &id->definition);
    ASN1_FREE(binary_field, field);
    return written;
}

static bool write_values(explicit_curve *value, const struct specified_curve *curve)
{
    value->version = 1;
    value->cofactor = ASN1_INTEGER_new();
    return write_field(value->field, curve) &&
           set_string(value->curve->a, curve->number[EXPLICIT_A]) &&
           set_string(value->curve->b, curve->number[EXPLICIT_B]) &&
           (curve->seed.size == 0 || byte_bits_set(&value->curve->seed, curve->seed)) &&
           set_string(value->generator, curve->generator) &&
           set_string(value->order, curve->number[EXPLICIT_ORDER]) &&
           set_string(value->cofactor, curve->number[EXPLICIT_COFACTOR]);
}

ASN1_TYPE *specified_curve_write(const struct specified_curve *curve)
{
    explicit_curve *value = ASN1_NEW(explicit_curve);
    ASN1_TYPE *der = value && write_values(value, curve)
                         ? ASN1_TYPE_pack_sequence(ASN1_ITEM_rptr(explicit_curve), value, NULL)
                         : NULL;

    ASN1_FREE(explicit_curve, value);
    return der;
}

/* From an OCTET STRING or an INTEGER. */
static bool read_string(struct bytes *value, const ASN1_STRING *string)
{
    *value = (struct bytes){ASN1_STRING_get0_data(string), (size_t)ASN1_STRING_length(string)};
    return ASN1_STRING_type(string) != V_ASN1_NEG_INTEGER;
}

static enum specified_reading read_terms(struct specified_curve *curve, const binary_field *field)
{
    int basis = OBJ_obj2nid(field->basis);
    pentanomial *terms = basis == NID_X9_62_ppBasis ? ASN1_UNPACK(pentanomial, field->terms) : NULL;

    curve->poly[0] = field->degree;
    if (terms) {
        curve->terms = 5;
        curve->poly[1] = terms->k3;
        curve->poly[2] = terms->k2;
        curve->poly[3] = terms->k1;
    } else if (basis == NID_X9_62_tpBasis && ASN1_TYPE_get(field->terms) == V_ASN1_INTEGER) {
        curve->terms = 3;
        curve->poly[1] = ASN1_INTEGER_get(field->terms->value.integer);
    }
    ASN1_FREE(pentanomial, terms);
    if (basis == NID_X9_62_onBasis)
        return SPECIFIED_NORMAL_BASIS;
    return curve->terms ? SPECIFIED_READ : SPECIFIED_MALFORMED;
}

static enum specified_reading read_field(struct specified_curve *curve, const field_id *id)
{
    if (OBJ_obj2nid(id->type) == NID_X9_62_prime_field)
        return ASN1_TYPE_get(id->definition) == V_ASN1_INTEGER &&
                       read_string(&curve->number[EXPLICIT_P], id->definition->value.integer)
                   ? SPECIFIED_READ
                   : SPECIFIED_MALFORMED;
    if (OBJ_obj2nid(id->type) != NID_X9_62_characteristic_two_field)
        return SPECIFIED_ABSENT;

    binary_field *field = ASN1_UNPACK(binary_field, id->definition);
    enum specified_reading reading = field ? read_terms(curve, field) : SPECIFIED_MALFORMED;
    ASN1_FREE(binary_field, field);
    return reading;
}

/* For a SEQUENCE that the template refuses. Its second member shows whether it was meant as
 * parameters. It may as well be a private key, so no other member is copied. */
static enum specified_reading judge_remains(const ASN1_STRING *sequence)
{
    const uint8_t *next = ASN1_STRING_get0_data(sequence),
                  *end = next + ASN1_STRING_length(sequence);
    long length;
    int tag, class;

    ASN1_get_object(&next, &length, &tag, &class, end - next);

    ASN1_INTEGER *version = d2i_ASN1_INTEGER(NULL, &next, end - next);
    field_id *id =
        version ? (field_id *)ASN1_item_d2i(NULL, &next, end - next, ASN1_ITEM_rptr(field_id))
                : NULL;
    enum specified_reading reading =
        id ? read_field(&(struct specified_curve){0}, id) : SPECIFIED_ABSENT;
    ASN1_FREE(field_id, id);
    ASN1_INTEGER_free(version);
    return reading == SPECIFIED_READ ? SPECIFIED_MALFORMED : reading;
}

enum specified_reading specified_curve_read(struct specified_curve *curve, const ASN1_TYPE *der)
{
    explicit_curve *value = ASN1_UNPACK(explicit_curve, der);

    *curve = (struct specified_curve){.storage = value};
    if (!value)
        return der && ASN1_TYPE_get(der) == V_ASN1_SEQUENCE ? judge_remains(der->value.sequence)
                                                            : SPECIFIED_ABSENT;
    curve->is_unusual = value->version != 1 || value->hash ||
                        (value->curve->seed && !byte_bits_get(value->curve->seed, &curve->seed));

    enum specified_reading reading = read_field(curve, value->field);
    bool has_numbers =
        read_string(&curve->number[EXPLICIT_A], value->curve->a) &&
        read_string(&curve->number[EXPLICIT_B], value->curve->b) &&
        read_string(&curve->generator, value->generator) &&
        read_string(&curve->number[EXPLICIT_ORDER], value->order) &&
        (!value->cofactor || read_string(&curve->number[EXPLICIT_COFACTOR], value->cofactor));
    return reading == SPECIFIED_READ && !has_numbers ? SPECIFIED_MALFORMED : reading;
}

void specified_curve_clear(struct specified_curve *curve)
{
    ASN1_FREE(explicit_curve, curve->storage);
}
