/* Curves that together reach every path of every engine: the built-in ones, the standard ones and
 * the files in test/ct/curves, less those that only repeat another's path. */
#ifndef TEST_SUPPORT_SAMPLES_H
#define TEST_SUPPORT_SAMPLES_H

#include "curve/engine.h"

struct sample {
    char name[64];    /* a key type's, or "EC:" and a curve's */
    const char *path; /* of its file, or NULL */
    struct group *group;
};

/* Calls `check` for each sample that an engine of exactly this backend computes, under each answer
 * of cpu_has_wide_multiplier(). Fails the test if one of the backend's engines is left out. */
void for_each_sample(enum backend backend, void (*check)(const struct sample *sample));

#endif
