#include <stdio.h>
#include <stdlib.h>

#include "tool/bench/match.h"
#include "tool/command.h"

bool report_as_csv;

static struct {
    FILE *stream;
    char *text;
    size_t size;
    bool is_lost;
} waiting;

static int backend_width(const struct match *match)
{
    return strlen(match->backend) > 8 ? (int)strlen(match->backend) : 8;
}

static void begin_row(FILE *out, const struct match *match, const char *heading,
                      const char *csv_heading)
{
    static bool has_heading;

    if (!has_heading && report_as_csv)
        printf("curve,backend,%s\n", csv_heading);
    else if (!has_heading)
        printf("%-15s %-*s %s\n", "curve", backend_width(match), "backend", heading);
    has_heading = true;
    if (report_as_csv)
        fprintf(out, "%s,%s,", match->ours.label, match->backend);
    else
        fprintf(out, "%-15s %-*s ", match->ours.label, backend_width(match), match->backend);
}

static void write_comparison(FILE *out, const struct match *match, const char *operation,
                             double seconds, const char *peer, double peer_seconds)
{
    begin_row(out, match, "operation             us  per second  peer                   us   ratio",
              "operation,microseconds,per_second,peer,peer_microseconds,ratio");
    fprintf(
        out,
        report_as_csv ? "%s,%.3f,%.0f,%s,%.3f,%.3f\n" : "%-15s %8.2f %11.0f  %-15s %9.2f %7.2f\n",
        operation, 1e6 * seconds, 1 / seconds, peer, 1e6 * peer_seconds, peer_seconds / seconds);
    fflush(out);
}

void report_comparison(const struct match *match, const char *operation, double seconds,
                       const char *peer, double peer_seconds)
{
    write_comparison(stdout, match, operation, seconds, peer, peer_seconds);
}

void report_extra_comparison(const struct match *match, const char *operation, double seconds,
                             const char *peer, double peer_seconds)
{
    if (report_as_csv && !waiting.stream)
        waiting.stream = open_memstream(&waiting.text, &waiting.size);
    FILE *out = report_as_csv ? waiting.stream : stdout;

    if (out)
        write_comparison(out, match, operation, seconds, peer, peer_seconds);
    waiting.is_lost |= !out || (report_as_csv && ferror(out));
}

void report_table_cost(const struct match *match, size_t bytes, double seconds)
{
    begin_row(stdout, match, "table KiB  build ms", "table_kib,build_milliseconds");
    printf(report_as_csv ? "%.1f,%.3f\n" : "%9.1f %9.2f\n", (double)bytes / 1024, 1e3 * seconds);
    fflush(stdout);
}

bool report_finish(void)
{
    if (waiting.stream && fclose(waiting.stream) == 0 && !waiting.is_lost)
        fputs(waiting.text, stdout);
    free(waiting.text);
    return !waiting.is_lost || refuse("out of memory");
}
