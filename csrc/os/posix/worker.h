/* The process in which a job runs. */
#ifndef CLINFO_OS_POSIX_WORKER_H
#define CLINFO_OS_POSIX_WORKER_H

#include "os/job.h"

/* What a job's processes share. */
typedef struct os_job_links {
    os_job_state *shared;
    int state_file; /* that a launcher can map `shared` from, or -1 */
    int channel;    /* a socket: the worker sends its result, or its last call stack, to the host */
} os_job_links;

/* Takes the calling process over, and runs the job with `output` as standard output. */
_Noreturn void os_become_worker(const os_job *job, os_job_links links, int output);

#endif
