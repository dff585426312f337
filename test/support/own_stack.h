/* Runs a function on a stack of its own, which a test can then read. */
#ifndef TEST_SUPPORT_OWN_STACK_H
#define TEST_SUPPORT_OWN_STACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Frames are those that users get only in an optimised build with the real instructions. */
#if defined(NDEBUG) && !defined(NO_UNROLLING) && !defined(EMULATE)
#define FRAMES_ARE_REAL true
#else
#define FRAMES_ARE_REAL false
#endif

#define UNREAL_FRAMES "this build's frames are not those that users get"

#define OWN_STACK_WORDS ((size_t)96 * 1024 / 8)

/* It grows down from its end. */
extern uint64_t own_stack[OWN_STACK_WORDS];

/* Paints the stack, runs `work` on it and returns its verdict. No assertion may fail in there. */
bool own_stack_run(bool (*work)(void));

/* How deep the last run wrote, in bytes. */
size_t own_stack_depth(void);

#endif
