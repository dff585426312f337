/* Single operations, beside the peer's. */
#include "tool/bench/match.h"
#include "tool/command.h"
#include "tool/timing.h"

static bool compare(const struct match *match, enum operation operation, const struct party *peer)
{
    struct workload *ours = workload_new(&match->ours, operation, NULL);
    struct workload *theirs = ours ? workload_new(peer, operation, NULL) : NULL;
    struct contender sides[] = {{.run = workload_run, .context = ours},
                                {.run = workload_run, .context = theirs}};
    bool ok = theirs && (time_contenders(sides, COUNT_OF(sides)) ||
                         refuse("%s: an operation failed", match->ours.label));

    if (ok)
        report_comparison(match, operation_names[operation], sides[0].seconds, peer->label,
                          sides[1].seconds);
    workload_free(ours);
    workload_free(theirs);
    return ok;
}

bool measure_operations(const struct match *match)
{
    return compare(match, OPERATION_DERIVE, &match->exchange_peer) &&
           (!match->can_sign || (compare(match, OPERATION_SIGN, &match->signature_peer) &&
                                 compare(match, OPERATION_VERIFY, &match->signature_peer)));
}

bool measure_caller(const struct match *match)
{
    return compare(match, OPERATION_DERIVE, &match->exchange_peer) &&
           compare(match, OPERATION_CALLER, &match->exchange_peer);
}
