#define WORDS 5
#include "curve/binary/plain.inc"
