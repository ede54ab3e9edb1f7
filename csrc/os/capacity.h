/* The cores and the memory that the host has for this process. `root` goes before each path under /proc and
 * /sys; it is "" except in tests, and only Linux heeds it. */
#ifndef CLINFO_OS_CAPACITY_H
#define CLINFO_OS_CAPACITY_H

#include <stdbool.h>

typedef struct os_cores {
    int threads;  /* hardware threads of the whole machine */
    int usable;   /* cores with a thread that this process may run on */
    int unshared; /* those of `usable` that have a single thread, where others have more */
} os_cores;

/* Each returns false where the system does not tell. */
bool os_count_cores(const char *root, os_cores *cores);

/* Bytes that could be allocated now without swapping, within the limits of the process's container. */
bool os_free_memory(const char *root, long long *bytes);

#endif
