// Threads take the next index from one atomic counter. Each allocates in its own arena, which the
// caller's adopts at the end. A scan has a dozen such jobs, many of them over sooner than a thread
// starts. So the threads wait in a pool, and the caller never waits for one that has not begun.
#include "base/parallel.h"

#include "base/system.h"

#include <pthread.h>

// Fewer items than this are done sooner than a thread wakes.
enum { ITEMS_PER_THREAD = 8 };
enum { STACK_SIZE = 4 * 1024 * 1024, WATCH_MS = 5 };

typedef struct {
    Task *task;
    void *shared;
    const char *stage;
    size_t count;
    atomic_size_t next, done;
} Job;

// One thread's part in a job.
typedef struct {
    Job *job;
    Arena arena;
    char own_cache_line[64];
} Seat;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t has_news, is_idle;
    size_t users;
    pthread_t threads[MAX_THREADS];
    size_t thread_count;
    bool is_taken; // By a job, which has these seats:
    Seat seats[MAX_THREADS];
    size_t free_seats, busy_threads;
};

static void work(Job *job, Arena *arena, Progress progress)
{
    for (size_t index; (index = atomic_fetch_add(&job->next, 1)) < job->count;) {
        if (job->stage)
            progress_show(progress, job->stage, index, job->count);
        job->task(arena, job->shared, index);
        job->done++;
    }
}

static void *work_in_seat(void *argument)
{
    Seat *seat = argument;
    work(seat->job, &seat->arena, (Progress){0});
    return NULL;
}

static bool start_thread(pthread_t *thread, void *run(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    bool has_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static void *serve_pool(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (pool->users) {
        if (!pool->free_seats) {
            pthread_cond_wait(&pool->has_news, &pool->lock);
            continue;
        }
        Seat *seat = &pool->seats[--pool->free_seats];
        pool->busy_threads++;
        pthread_mutex_unlock(&pool->lock);
        work_in_seat(seat);
        pthread_mutex_lock(&pool->lock);
        if (!--pool->busy_threads)
            pthread_cond_signal(&pool->is_idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_new(Arena *arena)
{
    Pool *pool = NEW(arena, Pool);
    *pool = (Pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .has_news = PTHREAD_COND_INITIALIZER,
                   .is_idle = PTHREAD_COND_INITIALIZER};
    return pool;
}

void pool_enter(Pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->users++;
    pthread_mutex_unlock(&pool->lock);
}

void pool_leave(Pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    bool is_last = !--pool->users;
    pthread_mutex_unlock(&pool->lock);
    if (!is_last)
        return;
    pthread_cond_broadcast(&pool->has_news);
    while (pool->thread_count)
        pthread_join(pool->threads[--pool->thread_count], NULL);
}

// A task may have a job of its own, and finds the pool taken.
static bool take_pool(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    bool was_free = !pool->is_taken;
    pool->is_taken = true;
    pthread_mutex_unlock(&pool->lock);
    return was_free;
}

// They hold interrupts for good, so that the caller can still hold them for the whole process. One
// that cannot start leaves its share to the others.
static void add_threads(Arena *arena, Pool *pool, size_t wanted)
{
    if (pool->thread_count >= wanted)
        return;
    const HeldInterrupts *held = interrupts_hold(arena);
    while (pool->thread_count < wanted &&
           start_thread(&pool->threads[pool->thread_count], serve_pool, pool))
        pool->thread_count++;
    interrupts_release(held);
}

static void work_with_pool(const Context *context, Pool *pool, Job *job, size_t helpers)
{
    for (size_t i = 0; i < helpers; i++)
        pool->seats[i] = (Seat){.job = job, .arena = arena_child(context->arena)};
    pthread_mutex_lock(&pool->lock);
    pool->free_seats = helpers;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_news);
    add_threads(context->arena, pool, helpers);

    work(job, context->arena, context->progress);

    pthread_mutex_lock(&pool->lock);
    pool->free_seats = 0;
    while (pool->busy_threads)
        pthread_cond_wait(&pool->is_idle, &pool->lock);
    for (size_t i = 0; i < helpers; i++)
        arena_adopt(context->arena, &pool->seats[i].arena);
    pool->is_taken = false;
    pthread_mutex_unlock(&pool->lock);
}

void parallel_for(const Context *context, const char *stage, size_t count, Task *task, void *shared)
{
    Job job = {.task = task, .shared = shared, .stage = stage, .count = count};
    size_t threads = MIN(context->threads, count / ITEMS_PER_THREAD);
    if (threads < 2) {
        work(&job, context->arena, context->progress);
        return;
    }
    Pool *pool = context->pool;
    while (!pool || !take_pool(pool))
        pool = pool_new(context->arena);
    pool_enter(pool);
    work_with_pool(context, pool, &job, threads - 1);
    pool_leave(pool);
}

void parallel_wait(const Context *context, const char *stage, size_t count, size_t width,
                   Task *task, void *shared, atomic_bool *cancelled)
{
    Job job = {.task = task, .shared = shared, .stage = stage, .count = count};
    size_t wanted = MAX(1, MIN(width, count));
    Seat *seats = NEW_ARRAY(context->arena, Seat, wanted);
    pthread_t *threads = NEW_ARRAY(context->arena, pthread_t, wanted);
    const HeldInterrupts *held = interrupts_hold(context->arena);
    size_t started = 0;
    for (; started < wanted; started++) {
        seats[started].job = &job;
        if (!start_thread(&threads[started], work_in_seat, &seats[started]))
            break;
    }
    if (!started)
        work(&job, context->arena, (Progress){0});
    for (; job.done < count; sleep_ms(WATCH_MS)) {
        *cancelled = interrupt_is_pending();
        progress_show(context->progress, stage, job.done, count);
    }
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
        arena_adopt(context->arena, &seats[i].arena);
    }
    interrupts_release(held);
}
