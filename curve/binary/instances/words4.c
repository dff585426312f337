#define WORDS 4
#include "curve/binary/plain.inc"
