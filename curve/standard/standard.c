#include "curve/standard/standard.h"

#include <string.h>
#include <strings.h>

#include "curve/standard/tables.h"

static const struct standard_curve *const tables[] = {
    standard_secp, standard_x962, standard_brainpool, standard_sect, standard_wtls,
};

#define UNDER(backend) (1U << (backend))

/* OpenSSL has tuned code for these, which only some backends beat. Its code for all the other
 * curves is generic. The papers' methods are chosen for study, not for speed. */
static const struct {
    const char *name;
    unsigned ours;
} contested[] = {
    {"secp224r1", UNDER(BACKEND_AVX512) | UNDER(BACKEND_CLASSIC)},
    {"prime256v1", UNDER(BACKEND_AVX512) | UNDER(BACKEND_CLASSIC)},
    {"secp521r1", UNDER(BACKEND_AVX512) | UNDER(BACKEND_CLASSIC)},
};

const struct standard_curve *standard_at(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct standard_curve *standard = tables[i]; standard->oid; standard++)
            if (index-- == 0)
                return standard;
    return NULL;
}

bool standard_is_called(const struct standard_curve *standard, const char *name)
{
    const char *names[] = {standard->curve.name, standard->nist_name, standard->sec_name,
                           standard->oid};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && (*name | 0x20) == (*names[i] | 0x20) && /* which spares most of the calls */
            strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

const struct standard_curve *standard_find(const char *name)
{
    const struct standard_curve *standard;

    for (size_t i = 0; (standard = standard_at(i)); i++)
        if (standard_is_called(standard, name))
            break;
    return standard;
}

const struct curve *standard_numbers(const struct standard_curve *standard)
{
    return &(standard->same_as ? standard_find(standard->same_as) : standard)->curve;
}

/* OpenSSL's binary fields use PCLMULQDQ. Against that, portable code wins only on Koblitz curves
 * from 163 bits. */
static bool loses_to_pclmul(const struct curve *curve, enum backend backend)
{
    return curve_has_characteristic_2(curve) &&
           (!number_is_word_vartime(&curve->b, 1) || curve->degree < 163) &&
           backend == BACKEND_PORTABLE && cpu_has_pclmul();
}

bool standard_is_ours(const struct standard_curve *standard, enum backend backend)
{
    for (size_t i = 0; i < COUNT_OF(contested); i++)
        if (strcmp(standard->curve.name, contested[i].name) == 0)
            return (contested[i].ours & UNDER(backend)) != 0;
    return !loses_to_pclmul(standard_numbers(standard), backend);
}
