#define WORDS 7
#define ENGINE FOR_BACKEND(binary7)
#include "curve/binary/plain.h"
