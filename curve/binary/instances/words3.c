#define WORDS 3
#include "curve/binary/plain.inc"
