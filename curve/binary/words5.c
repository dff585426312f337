#define WORDS 5
#define ENGINE FOR_BACKEND(binary5)
#include "curve/binary/plain.h"
