/* Threads, the one lock, and what happens when a thread ends or the process forks. */
#ifndef CLINFO_OS_THREAD_H
#define CLINFO_OS_THREAD_H

#include <stdbool.h>

/* One process-wide lock. */
void os_lock(void);
void os_unlock(void);

/* The processors that this process may run on; at least 1. */
int os_processor_count(void);

/* A thread's stack where the system's default is small. A driver may compile on it. */
#define OS_STACK_SIZE (8 << 20)

/* A thread, or NULL if there can be none. Joining frees it. */
typedef struct os_thread os_thread;
os_thread *os_thread_start(void *(*run)(void *), void *context);
void os_thread_join(os_thread *thread);

/* Memory for one thread's stack at a time, which is never freed. NULL without memory, and on Windows. */
void *os_new_stack(void);

/* Starts a thread on such a stack, or on one of the system's for NULL. */
os_thread *os_thread_start_on(void *stack, void *(*run)(void *), void *context);

/* Joins the thread if it ends in time. Only Linux and Windows keep to the limit. */
bool os_thread_join_within(os_thread *thread, double seconds);

/* Has the thread stop inside its wait, so that it never returns to its caller's data. Its stack stays. */
void os_thread_abandon(os_thread *thread);

/* Blocks SIGPIPE for this thread and those that it starts. */
void os_block_broken_pipe(void);

/* Has `callback` run in every child that the process forks. */
void os_after_fork(void (*callback)(void));

/* Has `callback` run when the calling thread ends or calls exit(); in exit() it precedes every atexit
 * handler. Does nothing where the C library cannot promise that. */
void os_at_thread_end(void (*callback)(void *));
bool os_is_main_thread(void);

#endif
