/* Leaks on purpose, which the checks must find. A real secret in each shows that it is watched. */
#ifndef TEST_CT_PLANTED_H
#define TEST_CT_PLANTED_H

#include <stdint.h>

void planted_branch(uint64_t secret);
void planted_address(uint64_t secret);

/* For test/ct/divisions, and never called. */
uint64_t planted_division(uint64_t secret, uint64_t divisor);
uint64_t planted_wide_division(uint64_t secret, uint64_t divisor);

#endif
