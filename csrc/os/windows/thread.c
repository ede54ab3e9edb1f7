/* Threads and the one lock. Windows has neither fork nor SIGPIPE. */
#include "os/thread.h"

#include <process.h>
#include <stdlib.h>

#include "os/windows/api.h"

static SRWLOCK lock = SRWLOCK_INIT;

void os_lock(void) {
    AcquireSRWLockExclusive(&lock);
}

void os_unlock(void) {
    ReleaseSRWLockExclusive(&lock);
}

/* A process that spans several groups of processors has no mask. */
int os_processor_count(void) {
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    int count =
        allowed != 0 ? __builtin_popcountll(allowed) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? count : 1;
}

struct os_thread {
    HANDLE handle;
    void *(*run)(void *);
    void *context;
};

static unsigned __stdcall run_thread(void *argument) {
    os_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

os_thread *os_thread_start(void *(*run)(void *), void *context) {
    os_thread *thread = malloc(sizeof *thread);
    if (thread == NULL)
        return NULL;
    *thread = (os_thread){.run = run, .context = context};
    uintptr_t started =
        _beginthreadex(NULL, OS_STACK_SIZE, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    thread->handle = os_handle((intptr_t)started);
    if (thread->handle != NULL)
        return thread;
    free(thread);
    return NULL;
}

/* Windows starts no thread on given memory. */
void *os_new_stack(void) {
    return NULL;
}

os_thread *os_thread_start_on(void *stack, void *(*run)(void *), void *context) {
    (void)stack;
    return os_thread_start(run, context);
}

static bool join(os_thread *thread, DWORD milliseconds) {
    if (WaitForSingleObject(thread->handle, milliseconds) == WAIT_TIMEOUT)
        return false;
    CloseHandle(thread->handle);
    free(thread);
    return true;
}

void os_thread_join(os_thread *thread) {
    join(thread, INFINITE);
}

bool os_thread_join_within(os_thread *thread, double seconds) {
    return join(thread, (DWORD)(seconds * 1e3));
}

/* Ending it would take its stack away. */
void os_thread_abandon(os_thread *thread) {
    SuspendThread(thread->handle);
    CloseHandle(thread->handle);
    free(thread);
}

void os_block_broken_pipe(void) {
}

void os_after_fork(void (*callback)(void)) {
    (void)callback;
}

/* A thread's own destructors run under the system's loader lock, where waiting for a driver could hang. */
void os_at_thread_end(void (*callback)(void *)) {
    (void)callback;
}

bool os_is_main_thread(void) {
    return false;
}
