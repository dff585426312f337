#define WORDS 3
#define ENGINE FOR_BACKEND(binary3)
#include "curve/binary/plain.h"
