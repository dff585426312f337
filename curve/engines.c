/* The engines that were compiled. CMake's engines() makes each list: ENGINE(a) ENGINE(b) ... */
#include "curve/engine.h"

struct edwards_engine;

/* clang-format off */
#define ENGINE(name) extern const struct engine name;
PRIME_ENGINES OEF_ENGINES BINARY_ENGINES QUADRATIC_ENGINES MODP_ENGINES
#undef ENGINE
#define ENGINE(name) extern const struct edwards_engine name;
EDWARDS_ENGINES
#undef ENGINE

#define ENGINE(name) &(name),
const struct engine *const prime_engines[] = {PRIME_ENGINES NULL};
const struct engine *const oef_engines[] = {OEF_ENGINES NULL};
const struct engine *const binary_engines[] = {BINARY_ENGINES NULL};
const struct engine *const quadratic_engines[] = {QUADRATIC_ENGINES NULL};
const struct engine *const modp_engines[] = {MODP_ENGINES NULL};
const struct edwards_engine *const edwards_engines[] = {EDWARDS_ENGINES NULL};
/* clang-format on */
