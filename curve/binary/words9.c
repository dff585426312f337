#define WORDS 9
#define ENGINE FOR_BACKEND(binary9)
#include "curve/binary/plain.h"
