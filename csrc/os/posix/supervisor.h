/* The process that starts a worker, ends it if it stalls, and cleans up after it. */
#ifndef CLINFO_OS_SUPERVISOR_H
#define CLINFO_OS_SUPERVISOR_H

#include "os/job.h"

/* Takes the calling process over. The worker writes to the socket `inherited`, and is ended when the host
 * closes the other end.
 */
_Noreturn void os_supervise(const os_job *job, os_job_state *shared, int inherited);

#endif
