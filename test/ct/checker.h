/* What tells whether a branch or an address depends on a secret: taint.c or trace.c. */
#ifndef TEST_CT_CHECKER_H
#define TEST_CT_CHECKER_H

#include "test/support/support.h"

struct suspect {
    const char *name;
    const struct number *order;   /* of its group */
    uintptr_t multiplications[2]; /* its engine's functions, which the checker must see */
};

/* Operations on one suspect, whose secrets all come from `key`. It must free what it makes. */
typedef void script(const struct number *key);

/* Runs the script with as many keys as the checker needs. Prints each span that leaks and should
 * not, or should and does not, and returns their number. */
unsigned checker_run(script *run, const struct suspect *suspect);

/* Ends the script's current span, and begins the next. The names must be constants. */
void checker_begin_span(const char *operation, const char *planted_leak);

/* Whether a secret is still one to the checker after any integer multiplication. */
extern const bool checker_follows_products;

/* Whether the checker sees only what does happen, and not all that could. */
extern const bool checker_needs_true_values;

struct span {
    const char *operation;
    const char *planted_leak; /* NULL where nothing may leak */
};

/* For the checkers: 0 if the span is as it should be, or else 1, after a line that says so. */
static inline unsigned judge(const struct suspect *suspect, struct span span, bool has_leaked)
{
    if (has_leaked == (span.planted_leak != NULL))
        return 0;
    if (has_leaked)
        print_message("FAULT: %s leaks a secret in %s\n", suspect->name, span.operation);
    else
        print_message("FAULT: %s, %s: missed the planted %s\n", suspect->name, span.operation,
                      span.planted_leak);
    return 1;
}

#endif
