/* FourQ, on which the formulas run as it is. */
#include "curve/edwards/fourq.h"

#include "field/oef/fourq.h"
#ifdef COMPILED_FOR_avx512
#include "field/odd/ifma_fourq.inc"
#endif

#include "curve/edwards/coordinates.inc"

#define CURVE fourq
#define COFACTOR FOURQ_COFACTOR
#define WINDOW 5
#define DIGITS 49
#define TOP_DIGIT_MAX 42
#define PASSES 1
#ifdef IN_LANES
#define STACK_BYTES 6144
#else
#define STACK_BYTES 4096
#endif

static const struct number standard_generator[2] = {FOURQ_GX, FOURQ_GY};

static void curve_d(fe *r)
{
    static const struct number d = FOURQ_D;

    fe_from_number(r, &d);
}

#include "curve/edwards/engine_four_way.inc"
