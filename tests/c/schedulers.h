/* Host task systems, from the keenest to the laziest. Each runs its tasks in the float mode under test. */
#ifndef SCHEDULERS_H
#define SCHEDULERS_H

#include <pthread.h>

#include "check.h"

/* When a task runs: in enqueue, in finish, not at all, or on a thread of its own. */
typedef enum { INLINE, LATE, NEVER, THREADED } Policy;

typedef struct {
    SinewTask task;
    void *context;
    uint32_t worker;
    bool pending, kept_mode;
    pthread_t thread;
} Ticket;

typedef struct {
    Policy policy;
    unsigned enqueued, finished;
    /* By worker. */
    Ticket tickets[64];
} Scheduler;

/* Makes a solver run on the scheduler. */
void hook(SinewSolverDef *def, Scheduler *scheduler);

#endif
