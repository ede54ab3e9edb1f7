/* What the fake driver's faults and its lock need, on Windows. */
#include <signal.h>
#include <stdio.h>

typedef void *pthread_mutex_t;
#define PTHREAD_MUTEX_INITIALIZER NULL
void pthread_mutex_lock(pthread_mutex_t *lock);
void pthread_mutex_unlock(pthread_mutex_t *lock);

/* Returns only in the parent. The child is the command that CLINFO_TEST_CHILD holds. */
int fork(void);

/* Windows's own would still run the destructors of libraries. */
void end_at_once(int status);
#define _Exit end_at_once

#define dprintf(descriptor, ...) (printf(__VA_ARGS__), fflush(stdout))
#define fopen(path, mode) fopen(path, "ab")

/* A real fault, which the C library does not see coming. */
#define raise(number) (*(volatile int *)NULL = 0)
