#include "schedulers.h"

#include <assert.h>

static void *run_task(void *argument) {
    Ticket *ticket = argument;
    float_mode_enter();
    ticket->task(ticket->context, ticket->worker);
    ticket->kept_mode = float_mode_leave();
    return NULL;
}

static void *enqueue(SinewTask task, void *context, uint32_t worker, void *user) {
    Scheduler *scheduler = user;
    assert(worker < LENGTH(scheduler->tickets));
    Ticket *ticket = &scheduler->tickets[worker];
    CHECK(!ticket->pending);
    *ticket =
        (Ticket){.task = task, .context = context, .worker = worker, .pending = true, .kept_mode = true};
    scheduler->enqueued++;
    if (scheduler->policy == INLINE) run_task(ticket);
    if (scheduler->policy == THREADED) CHECK(pthread_create(&ticket->thread, NULL, run_task, ticket) == 0);
    return ticket;
}

static void finish(void *argument, void *user) {
    Scheduler *scheduler = user;
    Ticket *ticket = argument;
    if (scheduler->policy == LATE) run_task(ticket);
    if (scheduler->policy == THREADED) CHECK(pthread_join(ticket->thread, NULL) == 0);
    CHECK(ticket->pending && ticket->kept_mode);
    ticket->pending = false;
    scheduler->finished++;
}

void hook(SinewSolverDef *def, Scheduler *scheduler) {
    def->enqueue_task = enqueue;
    def->finish_task = finish;
    def->task_user = scheduler;
}
