#define WORDS 4
#define ENGINE FOR_BACKEND(binary4)
#include "curve/binary/plain.h"
