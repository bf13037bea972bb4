/* The book of Connect Four. */
#include "prover/connect4/book.c"
