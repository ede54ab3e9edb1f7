/* The process that starts a worker, ends it if it stalls, and cleans up after it. It is the host's child, and
 * learns how the worker ended whatever the host does about SIGCHLD. */
#ifndef CLINFO_OS_POSIX_SUPERVISOR_H
#define CLINFO_OS_POSIX_SUPERVISOR_H

#include "os/posix/worker.h"

/* Takes the calling process over. The worker is ended when the host closes its end of the channel. */
_Noreturn void os_supervise(const os_job *job, os_job_links links);

#endif
