/* The numbers that `openssl ecparam -param_enc explicit -text` prints, one table for each standard.
 * A table ends with a record that has no OID. */
#ifndef CURVE_STANDARD_TABLES_H
#define CURVE_STANDARD_TABLES_H

#include "curve/literal.h"
#include "curve/standard/standard.h"

extern const struct standard_curve standard_secp[], standard_x962[], standard_brainpool[],
    standard_sect[], standard_wtls[];

#endif
