#include "test/ct/planted.h"

#include "field/ct.h"

/* Nothing but the way of a branch depends on the secret: neither way touches memory. */
void planted_branch(uint64_t secret)
{
    for (unsigned i = 0; i < 64; i++)
        if (secret >> i & 1)
            __asm__ volatile("nop");
}

void planted_address(uint64_t secret)
{
    static volatile uint8_t table[256];

    for (unsigned i = 0; i < 64; i += 8)
        table[0] = table[secret >> i & 0xff];
}

uint64_t planted_division(uint64_t secret, uint64_t divisor)
{
    return secret / divisor;
}

uint64_t planted_wide_division(uint64_t secret, uint64_t divisor)
{
    return (uint64_t)(((uint128_t)secret << 64) % divisor);
}
