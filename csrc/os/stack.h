/* The stacks of the threads that a driver starts. PoCL keeps the private memory of a whole work-group, up to
 * 4096 items, on one worker's stack, and gives that the system's default size. */
#ifndef CLINFO_OS_STACK_H
#define CLINFO_OS_STACK_H

#include <stddef.h>

/* Gives the threads that are started from now on a large stack, which costs only addresses until it is used.
 * Returns what os_restore_stacks takes. Both need the process lock, and do nothing without glibc. */
size_t os_enlarge_stacks(void);
void os_restore_stacks(size_t size);

#endif
