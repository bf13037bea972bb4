/* The bitboard code, built for boards of more than 64 cells. */
#define WORDS 7
#define SIZED(name) name##_wide

#include "bitboard/perft.h"
#include "bitboard/prove.h"
