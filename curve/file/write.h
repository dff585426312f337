/* Writes curve files. */
#ifndef CURVE_FILE_WRITE_H
#define CURVE_FILE_WRITE_H

#include <stdio.h>

#include "curve/curve.h"

/* One key, with a number that is given in hex. */
void write_number(FILE *stream, const char *key, const char *hex);

/* a, b, the generator, n and h. */
void write_group(FILE *stream, const struct curve *curve);

/* The name, the field and the group of a prime, binary or extension-field curve. */
void write_curve(FILE *stream, const struct curve *curve);

#endif
