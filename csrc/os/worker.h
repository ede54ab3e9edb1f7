/* The process in which a job runs. */
#ifndef CLINFO_OS_WORKER_H
#define CLINFO_OS_WORKER_H

#include "os/job.h"

/* Runs the job with `output` as standard output, and sends its result, or its last call stack, to `channel`.
 */
_Noreturn void os_run_worker(const os_job *job, os_job_state *shared, int channel, int output);

/* Any thread of a job may call these; outside a job they do nothing. */
void os_job_progress(void);         /* starts the timeout anew */
void os_job_step(const char *step); /* notes what the job is about to do */

#endif
