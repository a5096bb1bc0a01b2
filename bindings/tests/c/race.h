/* Times a wrapper's frames against C's on the same solver and buffers. A round is four frames in the order C,
 * wrapper, wrapper, C, which cancels drift; it prints the medians of C's time and of the difference, in us.
 *
 *     race_start(&stage, rounds);
 *     for (int32_t frame; (frame = race_next()) >= 0;) play_through_the_wrapper(frame);
 */
#ifndef RACE_H
#define RACE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

void race_start(const Stage *stage, uint32_t rounds);
/* The next frame for the wrapper to play, timed until the next call. At the end, -1. */
int32_t race_next(void);

#ifdef __cplusplus
}
#endif

#endif
