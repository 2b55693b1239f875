#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

// Fewer items than this are done sooner than a thread starts.
enum { ITEMS_PER_THREAD = 8 };
enum { STACK_SIZE = 4 * 1024 * 1024 };

typedef struct {
    Task *task;
    void *shared;
    const char *stage;
    size_t count;
    atomic_size_t next;
} Job;

typedef struct {
    Job *job;
    Progress progress;
    Arena arena;
    pthread_t thread;
    bool started;
    char own_cache_line[64];
} Worker;

static void *work(void *argument)
{
    Worker *worker = argument;
    Job *job = worker->job;
    for (size_t index; (index = atomic_fetch_add(&job->next, 1)) < job->count;) {
        if (worker->progress.show)
            worker->progress.show(worker->progress.state, job->stage, index, job->count);
        job->task(&worker->arena, job->shared, index);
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

void parallel_for(const Context *context, const char *stage, size_t count, Task *task, void *shared)
{
    Job job = {.task = task, .shared = shared, .stage = stage, .count = count};
    size_t worker_count = MAX(1, MIN(context->threads, count / ITEMS_PER_THREAD));
    Worker *workers = NEW_ARRAY(context->arena, Worker, worker_count);
    for (size_t i = 1; i < worker_count; i++) {
        workers[i].job = &job;
        start(&workers[i]);
    }
    workers[0] = (Worker){.job = &job, .progress = context->progress};
    work(&workers[0]);
    for (size_t i = 0; i < worker_count; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        arena_adopt(context->arena, &workers[i].arena);
    }
}
