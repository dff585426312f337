#define WORDS 7
#include "curve/binary/plain.inc"
