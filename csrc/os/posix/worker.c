/* The process in which a job runs. */
#define _GNU_SOURCE
#include "os/posix/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#endif

#include "os/child.h"
#include "os/posix/library.h"

/* Set only in a worker, for its handlers. */
static struct {
    os_job_state *shared;
    pid_t process;
    int channel;
    const char *result;
    size_t result_size;
    bool is_exiting;
} worker;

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
    worker.shared->outcome.crash = number;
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

static _Noreturn void work(os_job_state *shared, os_interpreter interpreter) {
    worker.shared = shared;
    worker.channel = (int)shared->channel;
    worker.process = getpid();
    replace_host_signal_handlers();
    atexit(leave_worker);
    worker.result = os_job_run(shared, interpreter, &worker.result_size);
    if (!shared->runs_exit_handlers)
        leave_worker();
    worker.is_exiting = true;
    os_job_step("at exit");
    exit(EXIT_SUCCESS);
}

/* The launcher finds the shared memory on its standard input. */
static _Noreturn void launch(const os_job *job, os_job_links links) {
    dup2(links.state_file, STDIN_FILENO);
    fcntl(links.channel, F_SETFD, 0);
    execvp(job->launcher[0], job->launcher);
    links.shared->outcome.error = errno;
    _exit(EXIT_FAILURE);
}

void os_become_worker(const os_job *job, os_job_links links, int output) {
    links.shared->channel = links.channel;
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* What the host had not flushed yet goes to /dev/null, and is not taken for a driver's. */
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    if (job->launcher != NULL)
        launch(job, links);
    work(links.shared, job->interpreter);
}

void os_serve_parent(os_interpreter interpreter) {
    struct stat file;
    if (fstat(STDIN_FILENO, &file) != 0 || file.st_nlink != 0 || file.st_size < (off_t)sizeof(os_job_state))
        return;
    os_job_state *shared =
        mmap(NULL, (size_t)file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0);
    if (shared == MAP_FAILED || freopen("/dev/null", "r", stdin) == NULL)
        return;
    fcntl((int)shared->channel, F_SETFD, FD_CLOEXEC);
    work(shared, interpreter);
}
