/* The keys that describe the curve over its field. */
#include "curve/equation.h"
#include "curve/file/algebra.h"
#include "curve/file/numeral.h"
#include "curve/file/reading.h"

bool require_key(struct reading *reading, enum curve_key key)
{
    bool can_be_worked_out = key >= CURVE_KEY_G && key <= CURVE_KEY_H;

    if (!reading->value[key])
        REFUSE(reading, key, "missing key%s",
               can_be_worked_out ? "; \"curvesmith complete\" can work it out" : "");
    return reading->value[key];
}

const char *decimal_hint(const char *text)
{
    bool is_in_groups = strchr(text, ' ') && !text[strspn(text, "0123456789 ")];

    return is_in_groups ? " (read as decimal: start it with 0x if it is hex)" : "";
}

static bool read_numeral(struct reading *reading, enum curve_key key, struct number *magnitude,
                         bool *is_negative)
{
    struct numeral value = {0};
    const char *problem = numeral_parse(&value, reading->value[key]);

    memcpy(magnitude->word, value.word, sizeof magnitude->word);
    *is_negative = value.is_negative;
    return !problem || REFUSE(reading, key, "\"%.40s\": %s", reading->value[key], problem);
}

bool read_natural(struct reading *reading, enum curve_key key, struct number *r)
{
    bool is_negative;

    return read_numeral(reading, key, r, &is_negative) &&
           (!is_negative || REFUSE(reading, key, "the number must not be negative"));
}

static void negate(struct number *value, const struct curve *curve)
{
    struct equation e;
    union element element;

    equation_init(&e, curve, BACKEND_PORTABLE);
    element_from_number(&element, value, &e.odd);
    element_negate(&element, &element, &e.odd);
    element_to_number(value, &element, &e.odd);
}

static bool is_element(struct reading *reading, enum curve_key key, const struct number *value)
{
    struct number largest = curve_largest_element(&reading->file->type.curve);

    return !number_is_less(&largest, value) ||
           REFUSE(reading, key, "the number is too large to be an element of the field");
}

bool read_element(struct reading *reading, enum curve_key key, struct number *r)
{
    bool is_negative;

    if (!read_numeral(reading, key, r, &is_negative) || !is_element(reading, key, r))
        return false;
    if (is_negative && !curve_has_characteristic_2(&reading->file->type.curve))
        negate(r, &reading->file->type.curve);
    return true;
}

typedef bool number_reader(struct reading *reading, enum curve_key key, struct number *r);

/* Passes over a key that a draft may lack. */
static bool read_key(struct reading *reading, enum curve_key key, number_reader *reader)
{
    if (!reading->value[key] && reading->is_draft && key > CURVE_KEY_B)
        return true;
    return require_key(reading, key) &&
           reader(reading, key, curve_key_number(&reading->file->type.curve, key));
}

static bool decode_generator(struct reading *reading, const struct equation *e, struct point *point)
{
    size_t width = (number_length_vartime(&e->largest_element) + 7) / 8;
    uint8_t bytes[1 + 2 * NUMBER_BYTES];
    size_t size = sizeof bytes;
    const char *problem = numeral_parse_bytes(bytes, &size, reading->value[CURVE_KEY_G]);

    if (problem)
        return REFUSE(reading, CURVE_KEY_G, "%s", problem);
    if (size == 0 || bytes[0] < 2 || bytes[0] > 4)
        return REFUSE(reading, CURVE_KEY_G, "an encoded point must start with 02, 03 or 04");
    size_t expected = bytes[0] == 4 ? 1 + 2 * width : 1 + width;
    if (size != expected)
        return REFUSE(reading, CURVE_KEY_G, "the point has %zu bytes, and should have %zu", size,
                      expected);
    words_from_bytes(point->x.word, NUMBER_WORDS, bytes + 1, width);
    words_from_bytes(point->y.word, NUMBER_WORDS, bytes + 1 + width, size - 1 - width);
    if (bytes[0] == 4)
        return true;
    if (!equation_has_in_range(e, point))
        return REFUSE(reading, CURVE_KEY_G, "%s", refusal_text(REFUSED_POINT_RANGE));
    return e->lift_vartime(e, point, bytes[0] & 1) ||
           REFUSE(reading, CURVE_KEY_G, "%s", refusal_text(REFUSED_POINT_OFF_CURVE));
}

static bool read_generator(struct reading *reading)
{
    struct curve *curve = &reading->file->type.curve;
    struct equation equation;
    struct point point = {0};

    if (!reading->value[CURVE_KEY_G])
        return (!reading->value[CURVE_KEY_GY] || reading->value[CURVE_KEY_GX] ||
                REFUSE(reading, CURVE_KEY_GX, "missing key")) &&
               read_key(reading, CURVE_KEY_GX, read_element) &&
               read_key(reading, CURVE_KEY_GY, read_element);
    if (reading->value[CURVE_KEY_GX] || reading->value[CURVE_KEY_GY])
        return REFUSE(reading, CURVE_KEY_G, "give either g, or gx and gy, but not both");
    equation_init(&equation, curve, backend_best());
    if (!decode_generator(reading, &equation, &point))
        return false;
    curve->gx = point.x;
    curve->gy = point.y;
    return true;
}

/* `text` is what the number was read from. */
static bool is_order(struct reading *reading, const struct number *n, const char *text)
{
    return (n->word[0] % 2 == 1 && number_length_vartime(n) > 1) ||
           REFUSE(reading, CURVE_KEY_N,
                  "the number is not an odd prime%s; n is the order of G, without the cofactor",
                  decimal_hint(text));
}

static bool read_order(struct reading *reading, enum curve_key key, struct number *n)
{
    return read_natural(reading, key, n) && is_order(reading, n, reading->value[key]);
}

static bool is_nonsingular(struct reading *reading)
{
    return !j_invariant_vartime(&reading->file->type.curve).is_undefined ||
           REFUSE(reading, CURVE_KEY_B, "the curve is singular: its discriminant is 0");
}

bool read_curve(struct reading *reading)
{
    return read_key(reading, CURVE_KEY_A, read_element) &&
           read_key(reading, CURVE_KEY_B, read_element) && is_nonsingular(reading) &&
           read_generator(reading) && read_key(reading, CURVE_KEY_N, read_order) &&
           read_key(reading, CURVE_KEY_H, read_natural);
}

bool check_curve(struct reading *reading)
{
    const struct curve *curve = &reading->file->type.curve;

    return is_element(reading, CURVE_KEY_A, &curve->a) &&
           is_element(reading, CURVE_KEY_B, &curve->b) && is_nonsingular(reading) &&
           is_element(reading, CURVE_KEY_GX, &curve->gx) &&
           is_element(reading, CURVE_KEY_GY, &curve->gy) && is_order(reading, &curve->n, "");
}
