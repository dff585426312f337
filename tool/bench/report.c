#include <stdio.h>

#include "tool/bench/match.h"

bool report_as_csv;

static void print_heading(const char *aligned, const char *csv)
{
    static bool is_done;

    if (!is_done)
        puts(report_as_csv ? csv : aligned);
    is_done = true;
}

void report_comparison(const struct match *match, const char *operation, double seconds,
                       const char *peer, double peer_seconds)
{
    print_heading("curve           backend   operation           us  per second  peer              "
                  "     us   ratio",
                  "curve,backend,operation,microseconds,per_second,peer,peer_microseconds,ratio");
    printf(report_as_csv ? "%s,%s,%s,%.3f,%.0f,%s,%.3f,%.3f\n"
                         : "%-15s %-9s %-13s %8.2f %11.0f  %-15s %9.2f %7.2f\n",
           match->ours.label, match->backend, operation, 1e6 * seconds, 1 / seconds, peer,
           1e6 * peer_seconds, peer_seconds / seconds);
    fflush(stdout);
}

void report_table_cost(const struct match *match, size_t bytes, double seconds)
{
    print_heading("curve           backend   table KiB  build ms",
                  "curve,backend,table_kib,build_milliseconds");
    printf(report_as_csv ? "%s,%s,%.1f,%.3f\n" : "%-15s %-9s %9.1f %9.2f\n", match->ours.label,
           match->backend, (double)bytes / 1024, 1e3 * seconds);
    fflush(stdout);
}
