// Threads take the next index from one atomic counter. Each allocates in its own arena, which the
// caller's adopts at the end.
#include "base/parallel.h"

#include "base/system.h"

#include <pthread.h>

// Fewer items than this are done sooner than a thread starts.
enum { ITEMS_PER_THREAD = 8 };
enum { STACK_SIZE = 4 * 1024 * 1024, WATCH_MS = 5 };

typedef struct {
    Task *task;
    void *shared;
    const char *stage;
    size_t count;
    atomic_size_t next, done;
} Job;

typedef struct {
    Job *job;
    Progress progress;
    Arena own, *arena; // The calling thread needs none of its own
    pthread_t thread;
    bool started;
    char own_cache_line[64];
} Worker;

static void *work(void *argument)
{
    Worker *worker = argument;
    Job *job = worker->job;
    for (size_t index; (index = atomic_fetch_add(&job->next, 1)) < job->count;) {
        if (job->stage)
            progress_show(worker->progress, job->stage, index, job->count);
        job->task(worker->arena ? worker->arena : &worker->own, job->shared, index);
        job->done++;
    }
    return NULL;
}

// A thread that cannot start leaves its share to the others.
static void start(Worker *worker)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    worker->started = pthread_create(&worker->thread, &attributes, work, worker) == 0;
    pthread_attr_destroy(&attributes);
}

static void gather(const Context *context, Worker *workers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        arena_adopt(context->arena, &workers[i].own);
    }
}

void parallel_for(const Context *context, const char *stage, size_t count, Task *task, void *shared)
{
    Job job = {.task = task, .shared = shared, .stage = stage, .count = count};
    size_t worker_count = MAX(1, MIN(context->threads, count / ITEMS_PER_THREAD));
    Worker *workers = NEW_ARRAY(context->arena, Worker, worker_count);
    for (size_t i = 1; i < worker_count; i++) {
        workers[i].job = &job;
        start(&workers[i]);
    }
    workers[0] = (Worker){.job = &job, .progress = context->progress, .arena = context->arena};
    work(&workers[0]);
    gather(context, workers, worker_count);
}

void parallel_wait(const Context *context, const char *stage, size_t count, size_t width,
                   Task *task, void *shared, atomic_bool *cancelled)
{
    Job job = {.task = task, .shared = shared, .stage = stage, .count = count};
    size_t worker_count = MAX(1, MIN(width, count));
    Worker *workers = NEW_ARRAY(context->arena, Worker, worker_count);
    const HeldInterrupts *held = interrupts_hold(context->arena);
    bool any_started = false;
    for (size_t i = 0; i < worker_count; i++) {
        workers[i].job = &job;
        start(&workers[i]);
        any_started |= workers[i].started;
    }
    if (!any_started)
        work(&workers[0]);
    for (; job.done < count; sleep_ms(WATCH_MS)) {
        *cancelled = interrupt_is_pending();
        progress_show(context->progress, stage, job.done, count);
    }
    gather(context, workers, worker_count);
    interrupts_release(held);
}
