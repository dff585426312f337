/* PARI/GP, run as a program on curves.gp. It gets numbers that we parsed, never a user's text. */
#ifndef TOOL_GP_H
#define TOOL_GP_H

#include "curve/file/file.h"
#include "tool/program.h"

struct gp {
    struct program program;
    const char *subject; /* what messages are about */
    bool has_failed;     /* and has said why */
    struct curve curve;  /* the field, and the latest curve found over it */
};

/* Starts `call`, a function of curves.gp, over the field of `curve`. False after a message. */
bool gp_start(struct gp *gp, const char *subject, const struct curve *curve, const char *call);

/* Waits for the next curve, showing progress. False if there are no more, or gp has failed. */
bool gp_next_curve(struct gp *gp);

void gp_stop(struct gp *gp);

#endif
