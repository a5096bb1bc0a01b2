#include "race.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static struct {
    Stage stage;
    /* The first half of the rounds warms up the caches, the cloth and the compiler. */
    uint32_t rounds, turn;
    /* For each round, in us a frame. */
    double *c_times, *wrapper_times, started;
} race;

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void report(void) {
    const uint32_t n = race.rounds / 2;
    double *c = race.c_times + n, *extra = race.wrapper_times + n;
    for (uint32_t i = 0; i < n; i++) extra[i] -= c[i];
    qsort(c, n, sizeof *c, ascending);
    qsort(extra, n, sizeof *extra, ascending);
    printf("%f %f\n", c[n / 2], extra[n / 2]);
}

void race_start(const Stage *stage, uint32_t rounds) {
    race.stage = *stage;
    race.rounds = 2 * rounds;
    race.c_times = calloc(race.rounds, sizeof(double));
    race.wrapper_times = calloc(race.rounds, sizeof(double));
}

static void end_turn(double *times) {
    times[race.turn++ / 4] += (microseconds() - race.started) / 2;
}

int32_t race_next(void) {
    if (race.turn > 0) end_turn(race.wrapper_times);
    while (race.turn < 4 * race.rounds) {
        const uint32_t frame = race.turn % race.stage.frame_count;
        race.started = microseconds();
        if (race.turn % 4 == 1 || race.turn % 4 == 2) return (int32_t)frame;
        stage_play(&race.stage, frame);
        end_turn(race.c_times);
    }
    report();
    return -1;
}
