/* What other threads and processes are doing. Where the system does not tell, they seem to sleep. */
#ifndef CLINFO_OS_ACTIVITY_H
#define CLINFO_OS_ACTIVITY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct os_activity {
    bool is_runnable;         /* one of their threads is computing, or waiting for a processor */
    double processor_seconds; /* used so far, by them and by the children that they have waited for */
} os_activity;

/* Of a worker that the calling thread has started, and of its descendants. It is given by its process id or,
 * on Windows, by its job object. */
os_activity os_worker_activity(intptr_t worker);

/* Whether another thread of this process, or of a descendant, is computing or waiting for a processor. */
bool os_is_busy_elsewhere(void);

#endif
