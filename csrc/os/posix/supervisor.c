/* The process that starts a worker, ends it if it stalls, and cleans up after it. */
#define _GNU_SOURCE
#include "os/posix/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "os/activity.h"
#include "os/file.h"
#include "os/process.h"
#include "os/worker.h"

#define WATCH_MILLISECONDS 20
/* The most that one look at the worker counts for: after a longer gap, the whole machine may have stood
 * still. */
#define LONGEST_LOOK_SECONDS 0.1
/* A look costs more than most calls, so none is taken until the worker has been silent for this long. */
#define GRACE_SECONDS 0.2
/* The timeout of a stalled worker, which is asked for its call stack. */
#define STACK_SECONDS 0.5
/* A process stuck inside a kernel driver cannot be killed. After this long it is left behind. */
#define DYING_SECONDS 3.0

static bool has_ended(pid_t process) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)process, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

static bool keep_printed(int output, os_outcome *outcome) {
    char text[4096];
    ssize_t length = read(output, text, sizeof text);
    size_t kept = strlen(outcome->printed);
    if (length > 0)
        snprintf(outcome->printed + kept, sizeof outcome->printed - kept, "%.*s", (int)length, text);
    return length > 0;
}

/* How the worker has spent its time since it last made progress. */
typedef struct silence {
    double last_look;
    double asleep;            /* seconds in which none of its threads or descendants wanted a processor */
    double busy;              /* seconds of processor time; on several processors at once they count once */
    double processor_seconds; /* in all, at the last look; negative before the first */
} silence;

static silence begin_silence(void) {
    return (silence){.last_look = os_clock(), .processor_seconds = -1};
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

/* Waiting for a processor counts as neither sleeping nor computing, so a loaded machine stalls no worker. */
static os_stall look_at_worker(silence *self, double timeout) {
    double now = os_clock(), elapsed = now - self->last_look;
    if (self->processor_seconds < 0 && elapsed < GRACE_SECONDS)
        return OS_NO_STALL;
    os_activity activity = os_descendants_activity();
    bool has_grown = self->processor_seconds >= 0 && activity.processor_seconds > self->processor_seconds;
    double used = has_grown ? smaller(activity.processor_seconds - self->processor_seconds, elapsed) : 0;
    self->busy += used;
    if (!activity.is_runnable)
        self->asleep += smaller(elapsed - used, LONGEST_LOOK_SECONDS);
    self->last_look = now;
    self->processor_seconds = activity.processor_seconds;
    return self->asleep > timeout ? OS_SLEPT : self->busy > timeout * OS_BUSY_FACTOR ? OS_SPUN : OS_NO_STALL;
}

/* Returns when the worker has ended, when it has stalled, or when the host is gone or has given up. */
static void watch_worker(pid_t process, int output, int channel, os_job_state *shared, double timeout) {
    struct pollfd watched[] = {{.fd = output, .events = POLLIN}, {.fd = channel, .events = POLLIN}};
    unsigned long seen = 0;
    silence current = begin_silence();
    for (bool ended = false; !ended;) {
        ended = has_ended(process);
        poll(watched, 2, WATCH_MILLISECONDS);
        if (watched[1].revents != 0 || (watched[0].revents != 0 && !keep_printed(output, &shared->outcome)))
            return;
        bool has_stalled = shared->outcome.stall != OS_NO_STALL;
        if (!has_stalled && (shared->progress != seen || shared->is_sending)) {
            seen = shared->progress;
            current = begin_silence();
            continue;
        }
        os_stall stall =
            ended ? OS_NO_STALL : look_at_worker(&current, has_stalled ? STACK_SECONDS : timeout);
        if (stall == OS_NO_STALL)
            continue;
        if (has_stalled)
            return;
        shared->outcome.stall = stall;
        kill(process, SIGABRT);
        current = begin_silence();
    }
}

/* Kills the descendants that left the worker's process group. The supervisor inherits them as their
 * subreaper. */
static void kill_adopted_children(void) {
    FILE *children = fopen("/proc/thread-self/children", "r");
    if (children == NULL)
        return;
    for (int process; fscanf(children, "%d", &process) == 1;)
        if (!has_ended(process))
            kill(process, SIGKILL);
    fclose(children);
}

static void end_descendants(pid_t process, os_outcome *outcome) {
    kill(-process, SIGKILL);
    double deadline = os_clock() + DYING_SECONDS;
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) >= 0 && os_clock() < deadline;) {
        if (ended == process && WIFSIGNALED(status) && outcome->signal == 0)
            outcome->signal = WTERMSIG(status);
        if (ended == 0) {
            kill_adopted_children();
            os_sleep(1e-4);
        }
    }
}

static void silence_standard_streams(bool with_errors) {
    int nowhere;
    do /* fills any of the three that the host has closed */
        nowhere = open("/dev/null", O_RDWR);
    while (nowhere >= 0 && nowhere <= STDERR_FILENO);
    for (int stream = STDIN_FILENO; stream <= (with_errors ? STDERR_FILENO : STDOUT_FILENO); stream++)
        dup2(nowhere, stream);
    close(nowhere);
}

/* The supervisor has every signal blocked and a session of its own, so that it is still there to clean up
 * after whatever ends the host's process group. */
void os_supervise(const os_job *job, os_job_state *shared, int inherited) {
    setsid();
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    signal(SIGCHLD, SIG_DFL);
    int channel = fcntl(inherited, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(inherited);
    silence_standard_streams(job->is_quiet);
    int output[2];
    pid_t process = pipe(output) == 0 ? fork() : -1;
    if (process == 0)
        os_run_worker(job, shared, channel, output[1]);
    if (process > 0) {
        setpgid(process, process);
        close(output[1]);
        watch_worker(process, output[0], channel, shared, job->timeout);
        end_descendants(process, &shared->outcome);
    } else {
        shared->outcome.error = errno;
    }
    if (job->folder != NULL)
        os_remove_folder(job->folder);
    shutdown(channel, SHUT_RDWR);
    _exit(EXIT_SUCCESS);
}
