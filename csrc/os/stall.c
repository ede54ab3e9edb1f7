/* Telling a worker that has stalled from one that is slow. */
#include "os/stall.h"

#include "os/activity.h"
#include "os/process.h"

/* The most that one look at the worker counts for: after a longer gap, the whole machine may have stood
 * still. */
#define LONGEST_LOOK_SECONDS 0.1
/* A look costs more than most calls, so none is taken until the worker has been silent for this long. */
#define GRACE_SECONDS 0.2
/* The timeout of a launcher, whose start is no driver's doing. */
#define LAUNCH_SECONDS 60.0

os_silence os_begin_silence(const os_job_state *shared) {
    return (os_silence){
        .shared = shared, .progress = shared->progress, .last_look = os_clock(), .processor_seconds = -1};
}

bool os_has_progressed(os_silence *self) {
    if (self->shared->progress == self->progress && !self->shared->is_sending)
        return false;
    *self = os_begin_silence(self->shared);
    return true;
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

/* Waiting for a processor counts as neither sleeping nor computing, so a loaded machine stalls no worker. */
os_stall os_look_at_worker(os_silence *self, intptr_t worker, double timeout) {
    double now = os_clock(), elapsed = now - self->last_look;
    if (self->processor_seconds < 0 && elapsed < GRACE_SECONDS)
        return OS_NO_STALL;
    if (!self->shared->outcome.has_begun)
        timeout = LAUNCH_SECONDS;
    os_activity activity = os_worker_activity(worker);
    bool has_grown = self->processor_seconds >= 0 && activity.processor_seconds > self->processor_seconds;
    double used = has_grown ? smaller(activity.processor_seconds - self->processor_seconds, elapsed) : 0;
    self->busy += used;
    if (!activity.is_runnable)
        self->asleep += smaller(elapsed - used, LONGEST_LOOK_SECONDS);
    self->last_look = now;
    self->processor_seconds = activity.processor_seconds;
    return self->asleep > timeout ? OS_SLEPT : self->busy > timeout * OS_BUSY_FACTOR ? OS_SPUN : OS_NO_STALL;
}
