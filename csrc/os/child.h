/* Starting a job in a child process, and collecting its result. */
#ifndef CLINFO_OS_CHILD_H
#define CLINFO_OS_CHILD_H

#include "os/job.h"

typedef struct os_child {
    os_job_state *shared; /* NULL when there is no child */
    long supervisor;
    int channel;
} os_child;

bool os_child_start(os_child *child, const os_job *job);

/* Reads on in the job's text or, if it failed, in the worker's last call stack. Gives 0 at the end, and -1
 * when a signal interrupts. */
long os_child_read(os_child *child, char *buffer, size_t size);

/* Ends the child if it still runs, and waits for it. */
os_outcome os_child_end(os_child *child);

const char *os_signal_name(int number);

#endif
