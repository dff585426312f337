/* The size of a curve's table of multiples of G, and the time to build it. */
#include "tool/bench/match.h"
#include "tool/command.h"
#include "tool/timing.h"

#define USES 32 /* a group builds its table within so many */

/* The slowest use of a new group is the one that builds the table. */
static bool time_slowest_use(const struct curve *curve, enum backend backend, size_t *bytes,
                             double *slowest)
{
    struct group *group = group_new(curve, (struct engine_choice){.backend = backend});
    const struct number scalar = {{2}};
    struct point point;

    if (!group)
        return refuse("out of memory");
    *bytes = group_table_bytes(group);
    *slowest = 0;
    for (unsigned use = 0; use < USES && *bytes; use++) {
        double start = seconds_now();

        group_public_key(group, &point, &scalar);
        double seconds = seconds_now() - start;
        if (seconds > *slowest)
            *slowest = seconds;
    }
    group_free(group);
    return true;
}

bool measure_table(const struct match *match)
{
    double best = 0, seconds = 0;
    enum backend backend;
    size_t bytes = 0;

    if (!backend_from_name(&backend, match->backend)) /* the default provider has the curve */
        return true;
    for (unsigned round = 0; round < TIMING_ROUNDS; round++) {
        if (!time_slowest_use(match->subject->curve, backend, &bytes, &seconds))
            return false;
        if (round == 0 || seconds < best)
            best = seconds;
    }
    report_table_cost(match, bytes, best);
    return true;
}
