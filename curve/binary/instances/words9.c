#define WORDS 9
#include "curve/binary/plain.inc"
