"""Board, results, Engine and the functions: the only code that calls C for one position."""
