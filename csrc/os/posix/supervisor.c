/* The process that starts a worker, ends it if it stalls, and cleans up after it. */
#define _GNU_SOURCE
#include "os/posix/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "os/file.h"
#include "os/process.h"
#include "os/stall.h"

/* The timeout of a stalled worker, which is asked for its call stack. */
#define STACK_SECONDS 0.5

static bool has_ended(pid_t process) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)process, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

static bool keep_printed(int output, os_outcome *outcome) {
    char text[4096];
    ssize_t length = read(output, text, sizeof text);
    if (length > 0)
        os_job_keep_printed(outcome, text, (size_t)length);
    return length > 0;
}

/* Returns when the worker has ended, when it has stalled, or when the host is gone or has given up. */
static void watch_worker(pid_t process, int output, int channel, os_job_state *shared, double timeout) {
    struct pollfd watched[] = {{.fd = output, .events = POLLIN}, {.fd = channel, .events = POLLIN}};
    os_silence current = os_begin_silence(shared);
    for (bool ended = false; !ended;) {
        ended = has_ended(process);
        poll(watched, 2, OS_WATCH_MILLISECONDS);
        if (watched[1].revents != 0 || (watched[0].revents != 0 && !keep_printed(output, &shared->outcome)))
            return;
        bool has_stalled = shared->outcome.stall != OS_NO_STALL;
        if (ended || (!has_stalled && os_has_progressed(&current)))
            continue;
        os_stall stall = os_look_at_worker(&current, process, has_stalled ? STACK_SECONDS : timeout);
        if (stall == OS_NO_STALL)
            continue;
        if (has_stalled)
            return;
        shared->outcome.stall = stall;
        kill(process, SIGABRT);
        current = os_begin_silence(shared);
    }
}

/* Kills the descendants that left the worker's process group. The supervisor inherits them as their
 * subreaper. */
static void kill_adopted_children(void) {
#ifdef __linux__
    FILE *children = fopen("/proc/thread-self/children", "r");
    if (children == NULL)
        return;
    for (int process; fscanf(children, "%d", &process) == 1;)
        if (!has_ended(process))
            kill(process, SIGKILL);
    fclose(children);
#endif
}

static void end_descendants(pid_t process, os_outcome *outcome) {
    kill(-process, SIGKILL);
    double deadline = os_clock() + OS_DYING_SECONDS;
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) >= 0 && os_clock() < deadline;) {
        if (ended == process && WIFSIGNALED(status) && outcome->crash == 0)
            outcome->crash = WTERMSIG(status);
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

static int move_past_standard_streams(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

/* The supervisor has every signal blocked and a session of its own, so that it is still there to clean up
 * after whatever ends the host's process group. */
void os_supervise(const os_job *job, os_job_links links) {
    setsid();
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    signal(SIGCHLD, SIG_DFL);
    links.channel = move_past_standard_streams(links.channel);
    if (links.state_file >= 0)
        links.state_file = move_past_standard_streams(links.state_file);
    silence_standard_streams(job->is_quiet);
    int output[2];
    pid_t process = pipe(output) == 0 ? fork() : -1;
    if (process == 0)
        os_become_worker(job, links, output[1]);
    if (process > 0) {
        setpgid(process, process);
        close(output[1]);
        watch_worker(process, output[0], links.channel, links.shared, job->timeout);
        end_descendants(process, &links.shared->outcome);
    } else {
        links.shared->outcome.error = errno;
    }
    if (job->folder != NULL)
        os_remove_folder(job->folder);
    shutdown(links.channel, SHUT_RDWR);
    _exit(EXIT_SUCCESS);
}
