/* Operations on a curve and its field, as contenders, with random inputs. */
#ifndef TOOL_PAPERS_CURVE_TRIALS_H
#define TOOL_PAPERS_CURVE_TRIALS_H

#include "curve/scheme/ecdsa.h"
#include "tool/papers/rivals/rivals.h"
#include "tool/timing.h"

/* Enough that a branch predictor cannot learn them. */
#define CURVE_INPUTS 256
#define SIGNATURES 8

struct curve_inputs {
    struct group *group;
    struct classic_curve *curve; /* NULL unless the backend is classic */
    struct number scalars[CURVE_INPUTS];
    struct classic_point points[CURVE_INPUTS]; /* with any z */
    struct point key;                          /* of scalars[0] */
    struct signature signatures[SIGNATURES];
};

/* For a built-in or standard curve. NULL on failure. */
struct curve_inputs *curve_inputs_new(const char *name, struct engine_choice choice);
void curve_inputs_free(struct curve_inputs *inputs);

#define CLASSIC(method) ((struct engine_choice){BACKEND_CLASSIC, (method)})

/* The inputs, and the method if the operation takes one. */
struct curve_trial {
    struct curve_inputs *inputs;
    union {
        field_operation *mul;
        field_inversion *invert;
        scalar_multiplication *multiply;
        const struct classic_point *table;
    };
};

/* A contender that lasts until the end of the block. */
#define ON_CURVE(operation, ...)                                                                   \
    ((struct contender){.run = (operation),                                                        \
                        .context = &(struct curve_trial){.inputs = __VA_ARGS__}})

typedef bool curve_operation(void *trial, size_t turn);

curve_operation field_product, field_square, field_inverse, point_sum, point_double,
    generator_multiple, fixed_base_multiple, key_generation, signing, verification,
    signing_and_verification;

#endif
