/* Writes curve files. */
#ifndef CURVE_FILE_WRITE_H
#define CURVE_FILE_WRITE_H

#include <stdio.h>

#include "curve/curve.h"

/* One key, with a number that is given in hex. */
void write_number(FILE *stream, const char *key, const char *hex);

/* The name, the field and the numbers of a prime, binary or extension-field curve. */
void write_curve(FILE *stream, const struct curve *curve);

#endif
