/* The process in which a job runs. */
#define _GNU_SOURCE
#include "os/worker.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#endif

#include "os/library.h"

/* Set only in a worker, for its handlers. */
static struct {
    os_job_state *shared;
    pid_t process;
    int channel;
    const char *result;
    size_t result_size;
    bool is_exiting;
} worker;

void os_job_progress(void) {
    if (worker.shared != NULL)
        atomic_fetch_add_explicit(&worker.shared->progress, 1, memory_order_relaxed);
}

void os_job_step(const char *step) {
    if (worker.shared != NULL)
        snprintf(worker.shared->outcome.step, sizeof worker.shared->outcome.step, "%s", step);
}

/* Tells which driver was at work when several are loaded. The alarm ends an unwinder that waits for a lock
 * which the failing code holds. */
static void send_stack(void) {
#if __has_include(<execinfo.h>)
    void *frames[128];
    alarm(1);
    backtrace_symbols_fd(frames, backtrace(frames, sizeof frames / sizeof *frames), worker.channel);
#endif
}

/* A process that a driver forks inherits the handlers, but does not speak for the worker. */
static void leave_if_not_worker(void) {
    if (getpid() != worker.process)
        _exit(EXIT_FAILURE);
}

static void die_of_signal(int number) {
    leave_if_not_worker();
    worker.shared->outcome.signal = number;
    send_stack();
    _exit(EXIT_FAILURE);
}

/* As an exit handler it runs after the drivers' own, and keeps the host's from running in this copy. */
static _Noreturn void leave_worker(void) {
    leave_if_not_worker();
    if (worker.is_exiting)
        os_run_driver_destructors();
    fflush(stdout);
    if (worker.result == NULL) {
        send_stack();
        _exit(EXIT_FAILURE);
    }
    worker.shared->is_sending = true;
    FILE *channel = fdopen(worker.channel, "w");
    worker.shared->outcome.is_done =
        channel != NULL && fwrite(worker.result, worker.result_size, 1, channel) == 1 && fflush(channel) == 0;
    _exit(EXIT_SUCCESS);
}

static void replace_host_signal_handlers(void) {
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    struct sigaction action = {.sa_handler = die_of_signal, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        sigaction(fatal[i], &action, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

void os_run_worker(const os_job *job, os_job_state *shared, int channel, int output) {
    worker.shared = shared;
    worker.channel = channel;
    worker.process = getpid();
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    replace_host_signal_handlers();
    /* What the host had not flushed yet goes to /dev/null, and is not taken for a driver's. */
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    atexit(leave_worker);
    worker.result = job->interpret(job, &worker.result_size);
    if (!job->runs_exit_handlers)
        leave_worker();
    worker.is_exiting = true;
    os_job_step("at exit");
    exit(EXIT_SUCCESS);
}
