/* What this process's descendants are doing. Where the system does not tell, they seem to sleep. */
#ifndef CLINFO_OS_ACTIVITY_H
#define CLINFO_OS_ACTIVITY_H

#include <stdbool.h>

typedef struct os_activity {
    bool is_runnable;         /* one of their threads is computing, or waiting for a processor */
    double processor_seconds; /* used so far, by them and by the children that they have waited for */
} os_activity;

os_activity os_descendants_activity(void);

/* Whether another thread of this process, or of a descendant, is computing or waiting for a processor. */
bool os_is_busy_elsewhere(void);

#endif
