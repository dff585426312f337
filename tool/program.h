/* Other programs, run without a shell. */
#ifndef TOOL_PROGRAM_H
#define TOOL_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

struct program {
    pid_t id;
    FILE *output; /* its stdout and stderr */
};

/* Looks on PATH. `input` is a file for its stdin, or NULL. False leaves the cause in errno. */
bool program_start(struct program *program, const char *const *argv, FILE *input);

/* Closes its output and waits for it, after ending it if `at_once`. Whether its status was 0. */
bool program_finish(struct program *program, bool at_once);

#endif
