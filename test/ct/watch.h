/* What the scripts of groups.c and ecx.c share. Each puts a spy between a group and its engine,
 * which leaks the secrets that pass. */
#ifndef TEST_CT_WATCH_H
#define TEST_CT_WATCH_H

#include "test/ct/checker.h"

/* Deals the samples out among the processes, and prints the names of this one's. */
bool is_in_this_part(const char *name);

/* Around an operation, which must succeed and pass a spy. */
void watch_begin(const char *operation);
void watch_end(bool has_succeeded);

/* To a branch and to an address. Does nothing outside an operation. */
void watch_leak(const void *secret, size_t size);

/* Each checks the samples of `tested_backend` in this part, and returns the number of faults. */
unsigned check_groups(void);
unsigned check_ecx_types(void);

#endif
