/* Threads, the one lock, and what happens when a thread ends or the process forks. */
#define _GNU_SOURCE
#include "os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void os_lock(void) {
    pthread_mutex_lock(&lock);
}

void os_unlock(void) {
    pthread_mutex_unlock(&lock);
}

int os_processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

struct os_thread {
    pthread_t id;
};

static os_thread *start(const pthread_attr_t *attributes, void *(*run)(void *), void *context) {
    os_thread *thread = malloc(sizeof *thread);
    if (thread != NULL && pthread_create(&thread->id, attributes, run, context) == 0)
        return thread;
    free(thread);
    return NULL;
}

os_thread *os_thread_start(void *(*run)(void *), void *context) {
#ifdef __APPLE__
    pthread_attr_t large; /* the default there is 512 KiB */
    if (pthread_attr_init(&large) == 0 && pthread_attr_setstacksize(&large, OS_STACK_SIZE) == 0)
        return start(&large, run, context);
#endif
    return start(NULL, run, context);
}

/* Its lowest page stops an overflow. */
void *os_new_stack(void) {
    void *stack = mmap(NULL, OS_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED)
        return NULL;
#ifdef MADV_NOHUGEPAGE
    madvise(stack, OS_STACK_SIZE, MADV_NOHUGEPAGE); /* a thread uses a few small pages of it */
#endif
    mprotect(stack, (size_t)sysconf(_SC_PAGESIZE), PROT_NONE);
    return stack;
}

os_thread *os_thread_start_on(void *stack, void *(*run)(void *), void *context) {
    pthread_attr_t attributes;
    if (stack == NULL || pthread_attr_init(&attributes) != 0)
        return os_thread_start(run, context);
    pthread_attr_setstack(&attributes, stack, OS_STACK_SIZE);
    os_thread *thread = start(&attributes, run, context);
    pthread_attr_destroy(&attributes);
    return thread;
}

void os_thread_join(os_thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

bool os_thread_join_within(os_thread *thread, double seconds) {
#ifdef __linux__
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    long long nanoseconds = limit.tv_nsec + (long long)(seconds * 1e9);
    limit.tv_sec += (time_t)(nanoseconds / 1000000000);
    limit.tv_nsec = (long)(nanoseconds % 1000000000);
    if (pthread_timedjoin_np(thread->id, NULL, &limit) != 0)
        return false;
    free(thread);
#else
    (void)seconds;
    os_thread_join(thread);
#endif
    return true;
}

void os_thread_abandon(os_thread *thread) {
    pthread_cancel(thread->id);
    free(thread);
}

void os_block_broken_pipe(void) {
    sigset_t pipe_only;
    sigemptyset(&pipe_only);
    sigaddset(&pipe_only, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_only, NULL);
}

void os_after_fork(void (*callback)(void)) {
    pthread_atfork(NULL, NULL, callback);
}

#ifdef __GLIBC__
/* glibc's hook for the destructors of C++ thread_local objects. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *module);

void os_at_thread_end(void (*callback)(void *)) {
    __cxa_thread_atexit_impl(callback, NULL, &lock);
}

bool os_is_main_thread(void) {
    return gettid() == getpid();
}
#else
void os_at_thread_end(void (*callback)(void *)) {
    (void)callback;
}

bool os_is_main_thread(void) {
    return false;
}
#endif
