/* Starting a job in a child process, and collecting its result. */
#ifndef CLINFO_OS_CHILD_H
#define CLINFO_OS_CHILD_H

#include "os/job.h"

typedef struct os_child os_child;

/* Returns NULL on a failure, with the reason in errno. */
os_child *os_child_start(const os_job *job);

/* Reads on in the job's text or, if it failed, in what is known of the worker's last call stack. Gives 0 at
 * the end, and -1 if there is nothing yet but the host may have a signal to act on. */
long os_child_read(os_child *child, char *buffer, size_t size);

/* Ends the child if it still runs, waits for it and frees it. */
os_outcome os_child_end(os_child *child);

const char *os_crash_name(int crash);

/* In a job's launcher: does the job and ends the process. In any other process it returns. */
void os_serve_parent(os_interpreter interpreter);

#endif
