/* Telling a worker that has stalled from one that is slow. */
#ifndef CLINFO_OS_STALL_H
#define CLINFO_OS_STALL_H

#include "os/job.h"

/* How often to look. */
#define OS_WATCH_MILLISECONDS 20
/* A process stuck inside a kernel driver cannot be killed. After this long it is left behind. */
#define OS_DYING_SECONDS 3.0

/* How the worker has spent its time since it last made progress. */
typedef struct os_silence {
    const os_job_state *shared;
    unsigned long progress;
    double last_look;
    double asleep;            /* seconds in which none of its threads or descendants wanted a processor */
    double busy;              /* seconds of processor time; on several processors at once they count once */
    double processor_seconds; /* in all, at the last look; negative before the first */
} os_silence;

os_silence os_begin_silence(const os_job_state *shared);

/* If so, the silence begins anew. */
bool os_has_progressed(os_silence *self);

/* `worker` is as for os_worker_activity. */
os_stall os_look_at_worker(os_silence *self, intptr_t worker, double timeout);

#endif
