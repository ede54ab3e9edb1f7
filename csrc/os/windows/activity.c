/* What other threads and processes are doing. Windows does not tell who waits for a processor, so whoever
 * uses one during a short sleep of the caller's counts as runnable. */
#include "os/activity.h"

#include "os/windows/api.h"

/* Processor time is counted in ticks of 16 ms. */
#define SAMPLE_MILLISECONDS 20

static os_activity sample(double (*seconds_of)(HANDLE), HANDLE subject) {
    double before = seconds_of(subject);
    Sleep(SAMPLE_MILLISECONDS);
    double after = seconds_of(subject);
    return (os_activity){after > before, after};
}

static double seconds_of_group(HANDLE group) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used = {0};
    QueryInformationJobObject(group, JobObjectBasicAccountingInformation, &used, sizeof used, NULL);
    return (double)(used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) * 1e-7;
}

static double seconds_of_process(HANDLE process) {
    FILETIME start, end, kernel = {0}, user = {0};
    GetProcessTimes(process, &start, &end, &kernel, &user);
    return (double)(os_ticks(kernel) + os_ticks(user)) * 1e-7;
}

os_activity os_worker_activity(intptr_t worker) {
    return sample(seconds_of_group, os_handle(worker));
}

bool os_is_busy_elsewhere(void) {
    return sample(seconds_of_process, GetCurrentProcess()).is_runnable;
}
