/* What other threads and processes are doing, as macOS tells it. It compiles kernels in a service of its own,
 * so descendants are not looked at. */
#define _DARWIN_C_SOURCE
#include "os/activity.h"

#include <libproc.h>
#include <mach/mach_time.h>
#include <unistd.h>

static struct proc_taskinfo task_of(pid_t process) {
    struct proc_taskinfo task;
    bool is_known = proc_pidinfo(process, PROC_PIDTASKINFO, 0, &task, sizeof task) == (int)sizeof task;
    return is_known ? task : (struct proc_taskinfo){0};
}

/* The times are in Mach's ticks, which are nanoseconds only on Intel's processors. */
os_activity os_worker_activity(intptr_t worker) {
    struct proc_taskinfo task = task_of((pid_t)worker);
    mach_timebase_info_data_t tick = {1, 1};
    mach_timebase_info(&tick);
    double ticks = (double)(task.pti_total_user + task.pti_total_system);
    return (os_activity){task.pti_numrunning > 0, ticks * tick.numer / tick.denom * 1e-9};
}

bool os_is_busy_elsewhere(void) {
    return task_of(getpid()).pti_numrunning > 1;
}
