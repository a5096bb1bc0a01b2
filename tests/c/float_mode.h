/* The floating-point modes that a host's threads may be in when they call the library.
 *
 * A mode is on only around each call, so that the harness computes the same inputs in all of them. The
 * harness is built unoptimised, which keeps its arithmetic outside. */
#ifndef FLOAT_MODE_H
#define FLOAT_MODE_H

#include <stdbool.h>

/* Bits to combine, with at most one way of rounding; 0 is the default mode. */
enum { FLUSH_DENORMALS = 1, ROUND_UP = 2, ROUND_TO_ZERO = 4, UNMASK_TRAPS = 8 };

/* The mode under test. */
extern unsigned float_mode;

/* Puts this thread in the mode under test. */
void float_mode_enter(void);

/* Puts this thread back in the default mode, and says whether it was still in the mode under test. */
bool float_mode_leave(void);

#endif
