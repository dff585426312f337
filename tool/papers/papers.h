/* `curvesmith bench --papers`: each paper's claims beside what its methods measure here. */
#ifndef TOOL_PAPERS_PAPERS_H
#define TOOL_PAPERS_PAPERS_H

#include <stdbool.h>

/* Prints the report, and returns the exit status. */
int bench_papers(void);

/* Its sections. False if memory or randomness runs out, or an operation fails. */
bool bench_schroeppel(void);
bool bench_bailey(void);
bool bench_lehtinen(void);
bool bench_fernandes(void);
bool bench_kuliyev(void);

#endif
